package dev.proofload.load;

import java.time.Duration;

/** Users start at even distances over the ramp-up, and then hold. */
public final class RampLoad extends Load {
    private final int users;
    private final Duration rampUp;

    public RampLoad(Ending ending, int users, Duration rampUp) {
        super(ending);
        this.users = users;
        this.rampUp = rampUp;
    }

    @Override
    public void drive(Crowd crowd) throws InterruptedException {
        for (int user = 0; user < users && sleepUntil(rampUp.toNanos() / users * user) && !isOver(); user++) {
            crowd.start(user);
        }
    }
}
