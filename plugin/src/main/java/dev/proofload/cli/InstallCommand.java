package dev.proofload.cli;

import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.fork.JMeterInstall;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "install", description = "Adds the plugin to an existing JMeter, in place of any earlier version.")
final class InstallCommand implements Runnable {
    @Parameters(paramLabel = "JMETER_HOME", description = "The folder that holds JMeter's bin and lib.")
    Path jmeterHome = Path.of("");

    @Override
    public void run() {
        Home home = Home.current();
        JMeterInstall jmeter = JMeterInstall.checked(jmeterHome);
        Path target = jmeter.extensions().resolve(home.pluginJar().getFileName());
        try {
            // A JMeter that starts meanwhile must not find half a jar.
            Path partial = target.resolveSibling(target.getFileName() + ".part");
            Files.copy(home.pluginJar(), partial, StandardCopyOption.REPLACE_EXISTING);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            if (!jmeter.hasPrometheusPlugin()) {
                Path jar = home.prometheusPluginJar();
                System.out.println(
                        "Installed " + Files.copy(jar, jmeter.extensions().resolve(jar.getFileName())));
            }
            for (Path earlier : jmeter.installedPlugins()) {
                if (!earlier.equals(target)) {
                    Files.delete(earlier);
                    System.out.println("Removed " + earlier);
                }
            }
        } catch (IOException e) {
            throw new BadInputException("Cannot write to " + jmeter.extensions() + " (" + e + ").", e);
        }
        System.out.println("Installed " + target);
        if (Files.exists(jmeter.root().resolve("lib/groovy-3.0.20.jar"))) {
            System.out.println(
                    "Note: this JMeter's Groovy 3.0.20 cannot run on Java 25. For plans with scripts there, replace"
                            + " its lib/groovy-*.jar with those in "
                            + home.root().resolve("lib") + ".");
        }
        System.out.println(
                "The shipped plans are in " + home.plans() + ". To have the verdict as JMeter's exit status:");
        System.out.println(
                "  " + RepeatCommand.quote(jmeter.root().resolve("bin/jmeter").toString())
                        + " -n -t PLAN.jmx -Jproofload.exit=true");
    }
}
