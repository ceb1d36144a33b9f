package dev.proofload.cli.remote;

import dev.proofload.verdict.Verdict;
import java.io.Serializable;

/** What a controller and an engine's JMeter tell each other. */
public sealed interface Message extends Serializable {
    /** JMeter's remote engine waits on this port for the plan. */
    record Listening(int port) implements Message {}

    /** The controller has sent the plan. */
    record Go() implements Message {}

    /** What the run's elements have said about it so far, as stored in run.json. */
    record Described(String json) implements Message {}

    /** An interval, in its stored form. */
    record Recorded(String json) implements Message {}

    /** This engine has come to a gate so many times. */
    record Reached(int gate, int times) implements Message {
        /** The gate before the first user and after the last. */
        public static final int RUN_GATE = 0;

        /** The engine will not come again, and nobody is to wait for it. */
        public static final int FOR_GOOD = Integer.MAX_VALUE;
    }

    /** All engines have. */
    record Passed(int gate, int times) implements Message {}

    /** A breakpoint search needs to know whether a level held. */
    record LevelEnded(int level) implements Message {}

    record LevelJudged(int level, boolean held) implements Message {}

    /** The load ends early; from either side. */
    record Stop() implements Message {}

    /** The engine has made its final checks and sent its last interval. */
    record Complete() implements Message {}

    record Judged(Verdict verdict) implements Message {}

    /**
     * Nothing more will come.
     *
     * @param reason continues a sentence that starts with the engine's name; it matters only before {@link Complete}
     * @param asked whether the controller itself interrupted the run
     */
    record Ended(String reason, boolean asked) implements Message {}
}
