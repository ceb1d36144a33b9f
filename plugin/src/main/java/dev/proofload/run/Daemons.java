package dev.proofload.run;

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
}
