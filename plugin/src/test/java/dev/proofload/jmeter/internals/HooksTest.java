package dev.proofload.jmeter.internals;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.jmeter.threads.JMeterThread;
import org.junit.jupiter.api.Test;

class HooksTest {
    @Test
    void thisJMeterHasEveryFieldAndTextThatIsReliedOn() {
        assertThat(Hooks.check()).isEmpty();
    }

    @Test
    void aTextThatAClassDoesNotHaveIsNamed() {
        assertThat(JMeterTexts.missingFrom(JMeterThread.class, JMeterTexts.USER_DIED, "The user has died"))
                .containsExactly("\"The user has died\" in JMeterThread");
    }
}
