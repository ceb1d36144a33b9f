package dev.proofload.cli;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.process.Child;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "Starts the demo targets on loopback, until Ctrl-C.")
final class DemoCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DEMO", description = "The demos to start. By default all.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "-J",
            paramLabel = "NAME=VALUE",
            hideParamSyntax = true,
            description = "Changes a demo's setting, such as heap=1g, or one of its ports, such as http=9090.")
    Map<String, String> given = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Home home = Home.current();
        DemoCatalog catalog = DemoCatalog.of(home);
        List<String> chosen = names.isEmpty() ? List.copyOf(catalog.demos().keySet()) : names;
        checkNames(catalog, chosen);
        Path logs = Files.createDirectories(PlanRunner.DEFAULT_RESULTS.toAbsolutePath());

        List<RunningDemo> running = new ArrayList<>();
        try {
            for (String name : chosen) {
                Map<String, String> values = withPorts(catalog.demo(name));
                System.out.println("Starting the " + name + " demo...");
                RunningDemo demo =
                        new RunningDemo(home, name, values, List.of(), logs.resolve("demo-" + name + ".log"));
                running.add(demo);
                describe(demo, catalog);
            }
            System.out.println("Ready. Ctrl-C stops the demos.");
            RunningDemo ended = firstToEnd(running);
            if (Child.isShuttingDown()) {
                return 0;
            }
            throw new BadInputException("The " + ended.name() + " demo has stopped. Its log is in " + logs + ".");
        } finally {
            running.forEach(RunningDemo::close);
        }
    }

    private void checkNames(DemoCatalog catalog, List<String> chosen) {
        Set<String> known = new TreeSet<>();
        for (String name : chosen) {
            known.addAll(catalog.settings(name, given).keySet());
            known.addAll(catalog.demo(name).ports().keySet());
        }
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw new BadInputException(
                        "There is no demo setting \"" + name + "\"." + NearMiss.suggestion(name, known)
                                + " The settings and ports are: " + String.join(", ", known) + ".");
            }
        }
    }

    /** A demo takes its usual port when that is free, so that a plan's defaults reach it. */
    private Map<String, String> withPorts(DemoCatalog.Demo demo) {
        Map<String, String> values = new HashMap<>(given);
        demo.ports().forEach((name, usual) -> {
            String wanted = given.get(name);
            int port = wanted == null ? usual : Parsers.integer(1, 65_535).apply(wanted);
            if (Ports.isFree(port)) {
                values.put(name, String.valueOf(port));
            } else if (wanted != null) {
                throw new BadInputException("Port " + port + " is in use. Choose another for -J" + name + ".");
            }
        });
        return values;
    }

    private static void describe(RunningDemo demo, DemoCatalog catalog) {
        System.out.println(demo.name() + ": " + String.join(", ", demo.addresses()));
        System.out.println("  " + catalog.demo(demo.name()).description());
        catalog.plans().forEach((plan, entry) -> {
            if (entry.demo().equals(demo.name())) {
                StringBuilder command = new StringBuilder("  proofload run " + plan + " --smoke");
                demo.fill(entry.parameters())
                        .forEach((name, value) -> command.append(" " + RepeatCommand.quote("-J" + name + "=" + value)));
                System.out.println(command);
            }
        });
    }

    private static RunningDemo firstToEnd(List<RunningDemo> running) {
        for (int turn = 0; ; turn = (turn + 1) % running.size()) {
            if (running.get(turn).process().endsWithin(Duration.ofMillis(500))) {
                return running.get(turn);
            }
        }
    }
}
