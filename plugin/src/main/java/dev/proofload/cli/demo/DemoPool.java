package dev.proofload.cli.demo;

import dev.proofload.process.Home;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps demos running between runs. A demo asked for with other settings is restarted. For one thread. */
public final class DemoPool implements AutoCloseable {
    private record Started(Map<String, String> settings, RunningDemo demo) {}

    private final Home home;
    private final PrintStream console;
    private final Map<String, Started> started = new HashMap<>();

    public DemoPool(Home home, PrintStream console) {
        this.home = home;
        this.console = console;
    }

    /** The running demo. If this call starts it, its log goes into {@code logFolder}. */
    public RunningDemo get(String name, Map<String, String> settings, Path logFolder) {
        Started earlier = started.get(name);
        if (earlier != null) {
            if (earlier.settings().equals(settings) && earlier.demo().process().isAlive()) {
                return earlier.demo();
            }
            earlier.demo().close();
        }
        console.println("Starting the " + name + " demo...");
        RunningDemo demo = new RunningDemo(home, name, settings, List.of(), logFolder.resolve("demo-" + name + ".log"));
        started.put(name, new Started(settings, demo));
        return demo;
    }

    @Override
    public void close() {
        started.values().forEach(each -> each.demo().close());
        started.clear();
    }
}
