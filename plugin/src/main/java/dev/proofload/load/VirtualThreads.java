package dev.proofload.load;

import dev.proofload.settings.BadInputException;
import java.util.concurrent.ThreadFactory;

/** Java 21's virtual threads, reached by reflection because the plugin also runs on 17. */
public final class VirtualThreads {
    private VirtualThreads() {}

    public static ThreadFactory factory() {
        if (Runtime.version().feature() < 21) {
            throw new BadInputException("virtual threads need Java 21 or later, and this is Java "
                    + Runtime.version().feature() + ". Point JAVA_HOME at a newer one, or turn them off.");
        }
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java has no virtual threads", e);
        }
    }
}
