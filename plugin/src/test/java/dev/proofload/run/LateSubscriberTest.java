package dev.proofload.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.run.recorder.Recorder;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LateSubscriberTest {
    @Test
    void whoeverSubscribesBeforeTheLoadGetsEachIntervalOnce() {
        Recorder recorder = new Recorder(new Secrets(), 0);
        List<Long> counted = new CopyOnWriteArrayList<>();
        recorder.meters().counter("things").add(3);
        recorder.leaveSteps("cuts an interval");

        recorder.subscribe(interval -> counted.add(interval.tally().measures().counter("things")));
        recorder.userStarted();
        recorder.meters().counter("things").add(4);
        recorder.close();

        assertThat(counted).containsExactly(3L, 4L);
    }
}
