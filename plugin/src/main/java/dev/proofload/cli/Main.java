package dev.proofload.cli;

import dev.proofload.cli.analysis.CompareCommand;
import dev.proofload.cli.analysis.ReportCommand;
import dev.proofload.cli.analysis.SweepCommand;
import dev.proofload.cli.convert.ConvertCommand;
import dev.proofload.concurrent.Daemons;
import dev.proofload.results.Printable;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Verdict;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code proofload} command. */
@Command(
        name = "proofload",
        description =
                "Load tests that tell how fast a system was, whether it was right, and whether the run can be trusted.",
        subcommands = {
            RunCommand.class,
            CheckCommand.class,
            InitCommand.class,
            PlansCommand.class,
            ConvertCommand.class,
            InspectCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            SweepCommand.class,
            GuiCommand.class,
            DemoCommand.class,
            EngineCommand.class,
            KeystoreCommand.class,
            InstallCommand.class,
            MonitoringCommand.class,
            CommandLine.HelpCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = true,
        exitCodeOnExecutionException = Verdict.BAD_INPUT_STATUS,
        footer = "%nExit status: 0 pass, 1 fail, 2 could not run, 3 inconclusive.")
public final class Main {
    private Main() {}

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Proofload " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    public static void main(String[] arguments) {
        // Left to itself, Java ends a crash with status 1, which would say that the system under test failed.
        int status = Verdict.BAD_INPUT_STATUS;
        try {
            status = execute(arguments);
        } catch (OutOfMemoryError e) {
            System.err.println("Proofload ran out of memory (" + e.getMessage() + "), so there is no verdict."
                    + " Give the command more, such as JAVA_OPTS=-Xmx2g.");
        } catch (RuntimeException | Error e) {
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
        } finally {
            System.exit(status);
        }
    }

    private static int execute(String[] arguments) {
        // The first search for a service opens every jar, which need not wait for the arguments to be parsed.
        Daemons.named("preload")
                .newThread(() -> ClassLoader.getSystemResource("META-INF/services/none"))
                .start();
        // Otherwise these libraries start Groovy and Log4j, which they find among JMeter's jars, for a second each.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("org.freemarker.loggerLibrary", "none");
        CommandLine commands = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setHelpFactory(Main::help)
                .setExecutionExceptionHandler((problem, command, parsed) -> explain(problem, command));
        return commands.execute(arguments);
    }

    /** Help comes after parsing, so this only changes how options are shown: -J NAME=VALUE, not -J=NAME=VALUE. */
    private static CommandLine.Help help(CommandLine.Model.CommandSpec command, CommandLine.Help.ColorScheme colors) {
        command.parser().separator(" ");
        return new CommandLine.Help(command, colors);
    }

    private static int explain(Exception problem, CommandLine command) throws Exception {
        if (problem instanceof BadInputException
                || problem instanceof CancellationException
                || problem instanceof UncheckedIOException) {
            command.getErr().println(Printable.of(new Secrets().mask(String.valueOf(problem.getMessage()))));
            return Verdict.BAD_INPUT_STATUS;
        }
        throw problem;
    }
}
