package dev.proofload.concurrent;

import java.util.concurrent.ThreadFactory;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Threads of ours, which never keep JMeter from exiting. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String job) {
        return new BasicThreadFactory.Builder()
                .namingPattern("proofload-" + job + "-%d")
                .daemon(true)
                .build();
    }

    /** Such threads inherit no thread-locals, in which JMeter keeps a user's connections. */
    public static ThreadFactory apart(String job) {
        return new BasicThreadFactory.Builder()
                .wrappedFactory(work -> new Thread(null, work, job, 0, false))
                .namingPattern("proofload-" + job + "-%d")
                .daemon(true)
                .build();
    }

    /** For threads of which each user may have one, and that mostly wait. They are virtual where no lock pins those. */
    public static ThreadFactory forWaiting(String job) {
        return Runtime.version().feature() >= 24 ? virtual() : named(job);
    }

    /** Needs Java 21. It is reached by reflection, because the plugin also runs on 17. */
    public static ThreadFactory virtual() {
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
