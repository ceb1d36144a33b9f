package dev.proofload.load.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.load.Ending;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;

/** The thread group's fields, and the load they describe. */
final class LoadFields {
    static final Field<Optional<Duration>> DEFAULT_DURATION = Field.of(
            "defaultDuration",
            "Default duration (s)",
            "The duration when neither a duration nor loops are given. Blank means one loop per user.",
            "",
            Parsers.optional(Parsers.seconds(0.001)));
    static final Field<String> ON_ERROR = Field.choice(
            AbstractThreadGroup.ON_SAMPLE_ERROR,
            "After a failed sample",
            "What a user does next, as in JMeter's own thread group.",
            AbstractThreadGroup.ON_SAMPLE_ERROR_CONTINUE,
            List.of(
                    AbstractThreadGroup.ON_SAMPLE_ERROR_CONTINUE,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTHREAD,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST_NOW));
    static final Form FORM = Form.of(
            "Proofload Thread Group",
            "Starts users in a shape. Each keeps its connections, session and account from loop to loop.",
            CommonParameters.SHAPE,
            CommonParameters.THREAD_COUNT,
            CommonParameters.RAMP_UP_PERIOD,
            CommonParameters.DURATION.under("End"),
            CommonParameters.LOOPS.under("End"),
            DEFAULT_DURATION.under("End"),
            ON_ERROR.under("Users"));

    private LoadFields() {}

    static Ending ending(TestElement group) {
        Optional<Duration> duration = FieldValues.read(group, CommonParameters.DURATION);
        Optional<Long> loops = FieldValues.read(group, CommonParameters.LOOPS);
        if (duration.isPresent() || loops.isPresent()) {
            return new Ending(duration, loops);
        }
        Optional<Duration> byDefault = FieldValues.read(group, DEFAULT_DURATION);
        return new Ending(byDefault, byDefault.isPresent() ? Optional.empty() : Optional.of(1L));
    }
}
