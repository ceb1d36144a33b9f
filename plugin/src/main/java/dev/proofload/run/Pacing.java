package dev.proofload.run;

/** Names of the measures that tell a paced loop's wait from the server's own time. */
public final class Pacing {
    /** The time of each paced loop's first sample, without the wait for a free user. */
    public static final String SERVICE_TIME = "rate.serviceTime";

    private Pacing() {}
}
