package dev.proofload.load;

import dev.proofload.concurrent.Daemons;
import dev.proofload.settings.BadInputException;
import java.util.concurrent.ThreadFactory;

/** Java 21's virtual threads, for users. */
public final class VirtualThreads {
    private VirtualThreads() {}

    /**
     * Whether they cost no more than ordinary threads, for users who wait on sockets. Before Java 24 one that waits
     * inside {@code synchronized} holds up the others, and a few users cost a little more.
     */
    public static boolean payOff(int javaVersion, int users) {
        return javaVersion >= 24 && users >= 100;
    }

    public static ThreadFactory factory() {
        if (Runtime.version().feature() < 21) {
            throw new BadInputException("virtual threads need Java 21 or later, and this is Java "
                    + Runtime.version().feature() + ". Point JAVA_HOME at a newer one, or turn them off.");
        }
        return Daemons.virtual();
    }
}
