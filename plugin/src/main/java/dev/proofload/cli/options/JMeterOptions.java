package dev.proofload.cli.options;

import dev.proofload.fork.JMeterLauncher;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    @Option(
            names = {"-H", "--proxy-host"},
            paramLabel = "HOST",
            description = "Sends HTTP requests through this proxy. The same as -Jhttp.proxyHost=HOST.")
    String proxyHost = "";

    @Option(
            names = {"-P", "--proxy-port"},
            paramLabel = "PORT",
            description = "The proxy's port. The same as -Jhttp.proxyPort=PORT.")
    String proxyPort = "";

    @Override
    Map<String, String> typed() {
        if (proxyHost.isEmpty() != proxyPort.isEmpty()) {
            throw new BadInputException("-H and -P go together, as in -H proxy.test -P 3128.");
        }
        Map<String, String> typed = super.typed();
        if (!proxyHost.isEmpty()) {
            typed.put("http.proxyHost", proxyHost);
            typed.put("http.proxyPort", proxyPort);
        }
        return typed;
    }

    public JMeterLauncher launcher(Home home) {
        return JMeterLauncher.of(home, jmeterHome, libraries, heap);
    }
}
