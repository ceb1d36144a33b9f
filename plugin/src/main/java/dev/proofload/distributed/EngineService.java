package dev.proofload.distributed;

import dev.proofload.settings.BadInputException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.time.Duration;

/** What {@code proofload engine} offers on its port. */
public interface EngineService extends Remote {
    /** This name and {@link #version} never change, so that any release can tell that it has met another. */
    String NAME = "ProofloadEngine";

    String version() throws RemoteException;

    long clockMillis() throws RemoteException;

    /**
     * Takes the engine for one run.
     *
     * @param engineTimeout how long a silence may last before the other side is taken for lost
     * @throws BadInputException when it is busy, or cannot make the run's folder
     */
    Session claim(String plan, Duration engineTimeout) throws RemoteException;

    /** For the JMeter that the engine has started. */
    Session current() throws RemoteException;
}
