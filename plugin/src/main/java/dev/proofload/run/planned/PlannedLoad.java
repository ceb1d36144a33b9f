package dev.proofload.run.planned;

import dev.proofload.run.Share;
import java.time.Duration;

/**
 * What a thread group is to do on this engine. With both a time and loops, whichever ends first ends it.
 *
 * @param length zero when no time ends the group
 * @param userMillis each user's planned time, summed
 * @param loops of all users together; zero when no number of loops ends the group
 */
public record PlannedLoad(long users, Duration length, long userMillis, long loops) {
    /** Only the number of users is known. */
    public static PlannedLoad ofUsers(long users) {
        return new PlannedLoad(users, Duration.ZERO, 0, 0);
    }

    /** This engine's part of users who start evenly over the ramp-up and end together. */
    public static PlannedLoad ofRamp(int users, Share share, Duration rampUp, Duration length, long loopsPerUser) {
        int own = share.of(users);
        long userMillis = 0;
        for (int position = 0; position < own; position++) {
            userMillis += Math.max(0, length.toMillis() - rampUp.toMillis() * share.number(position) / users);
        }
        return new PlannedLoad(own, length, userMillis, own * loopsPerUser);
    }
}
