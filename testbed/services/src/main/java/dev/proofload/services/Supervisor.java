package dev.proofload.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.proofload.services.web.Reply;
import dev.proofload.services.web.WebService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a service in a process of its own, for crash tests. {@code POST /kill} on its port kills that process as
 * {@code kill -9} does, and {@code POST /start} starts it again. Each answers once that is done. The service ends when
 * its standard input does, so it never outlives the supervisor. One lock guards it all.
 */
public final class Supervisor {
    private static final String SUPERVISED = "supervised";

    private final List<String> command = new ArrayList<>();
    private Process service;

    private Supervisor(List<String> arguments) throws IOException {
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-D" + SUPERVISED + "=true", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(arguments);
        service = launch();
    }

    /** Returns once the service is ready. */
    static void start(int port, List<String> arguments) throws IOException {
        Supervisor supervisor = new Supervisor(arguments);
        new WebService()
                .on("POST", "/kill", request -> supervisor.kill())
                .on("POST", "/start", request -> supervisor.restart())
                .listen(port, 1);
    }

    /** For a service that has started: waits until it is to end. */
    static void awaitEnd() throws IOException, InterruptedException {
        if (Boolean.getBoolean(SUPERVISED)) {
            System.in.readAllBytes();
            System.exit(0);
        }
        Thread.currentThread().join();
    }

    /** Posts to a supervisor's URL, such as {@code http://127.0.0.1:8091/kill}, on a machine that may have nothing but Java. */
    public static void main(String[] arguments) throws IOException {
        HttpURLConnection post =
                (HttpURLConnection) URI.create(arguments[0]).toURL().openConnection(Proxy.NO_PROXY);
        post.setRequestMethod("POST");
        try (InputStream reply = post.getInputStream()) {
            reply.transferTo(System.out);
        }
    }

    private synchronized Reply kill() throws InterruptedException {
        service.destroyForcibly().waitFor();
        return Reply.text(200, "Killed process " + service.pid() + ".\n");
    }

    private synchronized Reply restart() throws IOException {
        if (!service.isAlive()) {
            service = launch();
        }
        return Reply.text(200, "Process " + service.pid() + " is ready.\n");
    }

    private Process launch() throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        BufferedReader output = process.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.endsWith(Main.READY)) {
                return process;
            }
        }
        throw new IOException("its process ended before it was ready");
    }
}
