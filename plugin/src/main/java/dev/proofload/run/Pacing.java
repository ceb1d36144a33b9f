package dev.proofload.run;

/** Names of the measures of a load whose loops have intended starts. */
public final class Pacing {
    /** Loops whose time has come. */
    public static final String OFFERED = "rate.offered";

    public static final String STARTED = "rate.started";
    /** The time of each loop's first sample, without the wait for a free user. */
    public static final String SERVICE_TIME = "rate.serviceTime";
    /** How long after its intended start each loop began. */
    public static final String WAIT = "rate.wait";

    private Pacing() {}
}
