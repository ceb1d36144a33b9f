package dev.proofload.distributed;

import java.io.IOException;
import java.io.Serializable;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Map;

/**
 * One run on one engine. The engine forks a JMeter for it, and relays messages between that and the controller, in
 * order. Each must keep collecting its messages, or the session ends.
 */
public interface Session extends Remote {
    /** The property that names {@link Folders#files}. */
    String FILES = "proofload.files";

    int MOST_FILES = 2000;
    long MOST_BYTES = 256L << 20;
    int PIECE_BYTES = 256 << 10;

    enum Party {
        CONTROLLER,
        JMETER
    }

    /**
     * Both are paths on the engine's machine.
     *
     * @param files stands for the root of the controller's file system, so that relative paths keep their meaning
     */
    record Folders(String run, String files) implements Serializable {}

    /** The two folders are the controller's, named as shipped files are. */
    record Assignment(
            String runId, int index, int engines, long clockOffsetMillis, String planFolder, String workingFolder)
            implements Serializable {}

    Folders folders() throws RemoteException;

    /** Appends to a file, which is named relative to {@link Folders#files}. */
    void receive(String name, byte[] piece) throws RemoteException;

    /** Reads on from an offset in a file that the engine's JMeter has called written. Empty at its end. */
    byte[] fetch(String name, long offset) throws IOException;

    void start(Assignment assignment, Map<String, String> properties) throws RemoteException;

    Assignment assignment() throws RemoteException;

    void post(Party to, EngineMessage message) throws RemoteException;

    /** Waits briefly for the first message. */
    List<EngineMessage> collect(Party addressee) throws RemoteException;

    /** Ends the run as Ctrl-C would. */
    void interrupt() throws RemoteException;
}
