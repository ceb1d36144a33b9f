package dev.proofload.system.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program to fork. Unless told otherwise it runs in a new, empty folder. */
public final class Command {
    /** The optimising compiler more than doubles the CPU time of a JVM that lives for seconds. */
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final List<String> words = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private Path folder;
    private Duration deadline = Duration.ofMinutes(5);

    public Command(String... words) {
        with(words);
    }

    public Command with(String... arguments) {
        words.addAll(List.of(arguments));
        return this;
    }

    /** Adds each entry as -Jname=value. */
    public Command parameters(Map<String, String> parameters) {
        parameters.forEach((name, value) -> words.add("-J" + name + "=" + value));
        return this;
    }

    public Command env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public Command in(Path workingFolder) {
        folder = workingFolder;
        return this;
    }

    public Command within(Duration time) {
        deadline = time;
        return this;
    }

    /** Needed for Ctrl-C: tests started in a shell's background inherit an ignored SIGINT, which no shell can undo. */
    public Command interruptible() {
        words.addAll(0, List.of(Programs.need("perl"), "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV", "--"));
        return this;
    }

    /** Writing past this size fails in any file, as on a full disk. */
    public Command withFilesOfAtMost(int kilobytes) {
        words.addAll(0, List.of(Programs.need("prlimit"), "--fsize=" + kilobytes * 1024));
        return this;
    }

    /** Root, too, is refused by a read-only folder. */
    public Command boundByPermissions() {
        if (System.getProperty("user.name").equals("root")) {
            words.addAll(0, List.of(Programs.need("setpriv"), "--bounding-set=-dac_override"));
        }
        return this;
    }

    /** Starts it, for a test that acts while it runs. */
    public Forked start() {
        Path workingFolder = folder == null ? Product.scratch("work") : folder;
        ProcessBuilder builder = new ProcessBuilder(words).directory(workingFolder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PROOFLOAD_"));
        // Meant for the demos. A JVM that finds it says so on its console.
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JVM_ARGS", QUICK_START);
        builder.environment().putAll(environment);
        return new Forked(builder, deadline);
    }

    /** Runs it to its end. */
    public Finished run() {
        try (Forked forked = start()) {
            return forked.finish();
        }
    }
}
