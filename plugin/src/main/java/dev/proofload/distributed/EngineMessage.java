package dev.proofload.distributed;

import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.verdict.Verdict;
import java.io.Serializable;

/** What a controller and an engine's JMeter tell each other. */
public sealed interface EngineMessage extends Serializable {
    /** JMeter's remote engine waits on this port for the plan. */
    record Listening(int port) implements EngineMessage {}

    /** The controller has sent the plan. */
    record Go() implements EngineMessage {}

    /** What the run's elements have said about it so far, as stored in run.json. */
    record Described(String json) implements EngineMessage {}

    /** An interval, in its stored form. */
    record Recorded(String json) implements EngineMessage {}

    /** This engine has come to a gate so many times. */
    record Reached(int gate, int times) implements EngineMessage {
        /** The gate before the first user and after the last. */
        public static final int RUN_GATE = 0;

        /** The engine will not come again, and nobody is to wait for it. */
        public static final int FOR_GOOD = Integer.MAX_VALUE;
    }

    /** All engines have. */
    record Passed(int gate, int times) implements EngineMessage {}

    /** A breakpoint search needs to know whether a level held. */
    record LevelEnded(int level) implements EngineMessage {}

    record LevelJudged(int level, boolean held) implements EngineMessage {}

    /** The measured load has begun on this engine. */
    record Measuring() implements EngineMessage {}

    /** The controller has started or healed a fault. */
    record FaultChanged(FaultEvent event) implements EngineMessage {}

    /** This engine's users have ended, and it waits for the faults to be healed. */
    record LoadEnded() implements EngineMessage {}

    record Healed() implements EngineMessage {}

    /** The load ends early; from either side. */
    record Stop() implements EngineMessage {}

    /** A file in the engine's folder is finished, and the controller is to fetch it. */
    record Written(String name) implements EngineMessage {}

    /** The engine has made its final checks and sent its last interval. */
    record Complete() implements EngineMessage {}

    record Judged(Verdict verdict) implements EngineMessage {}

    /**
     * Nothing more will come.
     *
     * @param reason continues a sentence that starts with the engine's name; it matters only before {@link Complete}
     * @param asked whether the controller itself interrupted the run
     */
    record Ended(String reason, boolean asked) implements EngineMessage {}
}
