package dev.proofload.jmeter.binding;

import dev.proofload.run.Run;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;

/** Gives each user of each group and engine a seed of its own, which is the same whenever the run is repeated. */
public final class UserSeed {
    private UserSeed() {}

    /** Call on the user's thread. */
    public static long of(Run run, long runSeed) {
        JMeterContext context = JMeterContextService.getContext();
        long seed = runSeed;
        for (int part :
                List.of(run.engineIndex(), context.getThreadGroup().getName().hashCode(), context.getThreadNum())) {
            seed = new SplittableRandom(seed).nextLong() + part;
        }
        return seed;
    }
}
