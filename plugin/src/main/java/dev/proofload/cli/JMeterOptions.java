package dev.proofload.cli;

import dev.proofload.cli.engine.JMeterLauncher;
import dev.proofload.cli.process.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts JMeter. */
public class JMeterOptions extends ParameterOptions {

    @Option(
            names = "--jmeter-home",
            paramLabel = "DIR",
            description = "Uses this JMeter, with its plugins, and leaves it unchanged.")
    @Nullable
    Path jmeterHome;

    @Option(
            names = "--lib",
            paramLabel = "PATH",
            description = "Adds a jar or a folder of jars: other plugins, JDBC drivers.")
    List<Path> libraries = new ArrayList<>();

    @Option(
            names = "--heap",
            paramLabel = "SIZE",
            description = "JMeter's largest heap, such as 4g. By default a quarter of the memory.")
    String heap = "";

    public JMeterLauncher launcher(Home home) {
        return JMeterLauncher.of(home, jmeterHome, libraries, heap);
    }
}
