package dev.proofload.run;

import dev.proofload.results.RunInfo;
import dev.proofload.verdict.Verdict;
import java.util.Optional;

/** The wider view of the features that drive or watch the load as a whole. */
public interface LoadContext extends RunContext {
    RunInfo info();

    /** Notes a setting for the report's account of the method. */
    void describe(String parameter, String value);

    /** See {@link EngineGroup#newGate}. */
    EngineGroup.Gate newGate();

    /** Present once the whole run has been judged; on an engine, that is by the controller. */
    Optional<Verdict> verdict();
}
