package dev.proofload.monitor.profile;

import dev.proofload.results.Span;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/** Has a JVM on this machine record itself for the length of the run, through the JDK's {@code jcmd}. */
final class JvmRecording implements Profiler {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    /** The two kinds of sample and nothing else: the JDK's own settings also record the environment's secrets. */
    private static final List<String> SETTINGS = List.of(
            "settings=none",
            "maxsize=200m",
            "+jdk.ExecutionSample#enabled=true",
            "+jdk.ExecutionSample#period=10ms",
            "+jdk.ObjectAllocationSample#enabled=true",
            "+jdk.ObjectAllocationSample#throttle=300/s",
            "+jdk.ObjectAllocationSample#stackTrace=true");

    private final long pid;
    private final String name;
    private final Path file;
    private final AtomicBoolean recording = new AtomicBoolean();

    JvmRecording(long pid, String runId, Path file) {
        // jcmd calls a process with SIGQUIT, which ends any program but a JVM.
        String program = ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .orElse("");
        if (!program.matches("(.*[/\\\\])?javaw?(\\.exe)?")) {
            throw new BadInputException("Parameter monitorProfile: process " + pid
                    + " is not a running java of this user. \"jcmd -l\" lists them.");
        }
        this.pid = pid;
        this.name = "name=proofload-" + runId;
        this.file = file;
    }

    @Override
    public void start() throws IOException {
        String answer = jcmd("JFR.start", SETTINGS);
        if (!answer.contains("Started recording")) {
            throw new IOException(StringUtils.normalizeSpace(answer));
        }
        recording.set(true);
    }

    @Override
    public Map<Costs.Kind, Costs> finish(Span measured) throws IOException {
        stop();
        return new JfrFile(file).finish(measured);
    }

    @Override
    public void close() {
        try {
            stop();
        } catch (IOException e) {
            LoggerFactory.getLogger(JvmRecording.class).warn("Process {} may still be recording", pid, e);
        }
    }

    private void stop() throws IOException {
        if (recording.getAndSet(false)) {
            String answer = jcmd("JFR.stop", List.of("filename=\"" + file + "\""));
            if (!Files.exists(file)) {
                throw new IOException(StringUtils.normalizeSpace(answer));
            }
        }
    }

    private String jcmd(String command, List<String> arguments) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        List<String> words =
                new ArrayList<>(List.of(jcmd, "-J-XX:TieredStopAtLevel=1", String.valueOf(pid), command, name));
        words.addAll(arguments);
        return Tool.output(new ProcessBuilder(words), TIMEOUT);
    }
}
