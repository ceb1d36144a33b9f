package dev.proofload.atomicity.check;

import java.util.concurrent.CancellationException;

/** Milliseconds since the epoch. Tests pass one that only moves when it is told to. */
public interface Time {
    Time REAL = new Time() {
        @Override
        public long now() {
            return System.currentTimeMillis();
        }

        @Override
        public void pause(long millis) {
            try {
                Thread.sleep(millis);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("the check was interrupted");
            }
        }
    };

    long now();

    void pause(long millis);
}
