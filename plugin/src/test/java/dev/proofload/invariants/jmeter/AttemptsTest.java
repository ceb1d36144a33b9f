package dev.proofload.invariants.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.invariants.jmeter.Attempt.Answer;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.Engine;
import java.util.Map;
import java.util.Set;
import org.apache.jmeter.samplers.SampleResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptsTest {
    static {
        Engine.boot();
    }

    /** 409 is both a refusal and the code for "in flight", and 425 only the latter. */
    private static final Map<String, Answer> ANSWERS = Map.of(
            "200",
            Answer.ACKNOWLEDGED,
            "409",
            Answer.REFUSED,
            "422",
            Answer.REFUSED,
            "425",
            Answer.UNKNOWN,
            "lost",
            Answer.UNKNOWN,
            "unsent",
            Answer.NEVER_SENT,
            "wrong",
            Answer.WRONG);

    @ParameterizedTest
    @CsvSource(textBlock = """
            false, 200,             ACKNOWLEDGED, false, 200
            false, 409,             REFUSED,      false, 409
            false, unsent,          REFUSED,      false, unsent
            false, 425,             UNKNOWN,      true,  425
            false, lost unsent,     UNKNOWN,      true,  lost
            false, lost 409,        UNKNOWN,      true,  lost
            false, lost 422,        UNKNOWN,      false, lost
            false, 425 422,         UNKNOWN,      false, 425
            false, lost 409 200,    ACKNOWLEDGED, false, 200
            false, lost wrong,      UNKNOWN,      false, wrong
            true,  409 200,         ACKNOWLEDGED, false, 200
            true,  409 409,         REFUSED,      false, 409
            true,  425 422,         REFUSED,      false, 422
            true,  425 425,         UNKNOWN,      true,  425
            true,  425 unsent,      UNKNOWN,      true,  425
            true,  409 lost,        UNKNOWN,      true,  lost
            true,  unsent 422,      REFUSED,      false, 422
            true,  200 wrong,       ACKNOWLEDGED, false, wrong
            """)
    void attemptsMakeOneOutcome(boolean twice, String codes, Outcome outcome, boolean open, String shown) {
        Attempts attempts = new Attempts(Set.of("409", "425")::contains);
        if (twice) {
            attempts.beginWithTwo();
        }
        for (String code : codes.split(" ")) {
            SampleResult result = new SampleResult();
            result.setResponseCode(code);
            attempts.add(new Attempt(result, ANSWERS.get(code)));
        }

        assertThat(attempts.outcome()).isEqualTo(outcome);
        assertThat(attempts.areOpen()).isEqualTo(open);
        assertThat(attempts.shown().code()).isEqualTo(shown);
    }
}
