package dev.proofload.distributed.controller;

import dev.proofload.settings.BadInputException;
import java.io.EOFException;
import java.net.SocketTimeoutException;
import java.rmi.ConnectIOException;
import java.rmi.NoSuchObjectException;
import java.rmi.NotBoundException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Words what went wrong with an engine, to follow its name. */
final class EngineErrors {
    private EngineErrors() {}

    static String silence(Job job) {
        return "has not answered for " + job.engineTimeout().toSeconds() + " s";
    }

    static String describe(Exception problem, Job job) {
        Throwable cause = ExceptionUtils.getRootCause(problem);
        String why = cause instanceof EOFException ? "it closed the connection" : cause.getMessage();
        if (problem instanceof BadInputException) {
            return String.valueOf(problem.getMessage());
        } else if (cause instanceof SocketTimeoutException) {
            return silence(job);
        } else if (problem instanceof NotBoundException) {
            return "is not a Proofload engine. Start it with `proofload engine`, in place of jmeter-server";
        } else if (cause instanceof ClassNotFoundException) {
            return "lacks the class " + String.valueOf(why).split(" ", 2)[0]
                    + ". Start it with the same --lib or --jmeter-home as this run";
        } else if (problem instanceof NoSuchObjectException) {
            return "no longer knows this run: it was restarted, or gave its controller up";
        } else if (cause instanceof java.net.ConnectException || cause instanceof java.net.NoRouteToHostException) {
            return "cannot be reached (" + why
                    + "). Check that `proofload engine` runs there, with this address and port";
        } else if (problem instanceof ConnectIOException) {
            return "did not accept the connection (" + why + "). Check that it is an engine, and that it and this"
                    + " controller use the same keystore, or both none";
        }
        return "failed (" + why + ")";
    }
}
