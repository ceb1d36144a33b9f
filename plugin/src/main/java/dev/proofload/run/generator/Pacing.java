package dev.proofload.run.generator;

/** Names of the measures of a load whose loops have intended starts. */
public final class Pacing {
    /** Loops whose time has come. */
    public static final String OFFERED = "rate.offered";

    public static final String STARTED = "rate.started";
    /** The time of each loop's first sample, without the wait for a free user. */
    public static final String SERVICE_TIME = "rate.serviceTime";
    /** How long each loop waited for a free user. This counts as the target's. */
    public static final String WAIT = "rate.wait";

    /** How much later still each loop began, because the generator was not ready. */
    public static final String GENERATOR_DELAY = "rate.generatorDelay";

    private Pacing() {}
}
