package dev.proofload.bench.startup;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Display;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.io.FileUtils;
import org.apache.commons.math3.util.MathArrays;
import org.apache.jmeter.gui.util.MenuFactory;

/** What {@code install} adds to the start of a JMeter whose plan does not use the plugin. */
public final class StartUpBenchmark implements Benchmark {
    /** Its function makes JMeter search the jars for functions, which a real plan pays for too. */
    private static final String PLAN = """
            <jmeterTestPlan version='1.2' properties='5.0'><hashTree>
            <TestPlan guiclass='TestPlanGui' testclass='TestPlan' testname='${__P(name,Empty)}'/><hashTree/>
            </hashTree></jmeterTestPlan>""";

    @Override
    public List<Measurement> measurements() {
        String headless = "Time added until `jmeter -n` has ended";
        String gui = "Time added until the GUI has filled its menus";
        return List.of(
                Measurement.of(headless, 120, () -> added(headless, Rounds.of(0, 32), StartUpBenchmark::headless)),
                Measurement.of(gui, 170, () -> {
                    try (Display display = new Display()) {
                        return added(gui, Rounds.of(0, 50), jmeter -> gui(jmeter, display));
                    }
                }));
    }

    private static List<Figure> added(String what, Rounds rounds, ToDoubleFunction<Command> start) throws IOException {
        Path folder = Product.scratch("bench");
        try {
            Path plan = Files.writeString(folder.resolve("empty.jmx"), PLAN);
            Path without = Product.stockJMeter(folder.resolve("without"));
            Path with = Product.stockJMeter(folder.resolve("with"));
            Product.proofload("install", with.toString()).run().assertExit(0);
            System.out.println("Seconds: with the plugin, without");
            double[][] seconds = rounds.run(List.of(
                    () -> start.applyAsDouble(jmeter(with, plan)), () -> start.applyAsDouble(jmeter(without, plan))));
            Estimate added = Estimate.mean(MathArrays.ebeSubtract(seconds[0], seconds[1]));
            return List.of(new Figure(what, added, 1, " s", Figure.means(seconds[0], seconds[1], "s")));
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private static Command jmeter(Path home, Path plan) {
        return new Command("sh", home.resolve("bin/jmeter").toString(), "-t", plan.toString())
                .with("-Jproofload.addVerdict=false")
                .env("JVM_ARGS", "-Djava.util.prefs.userRoot=prefs");
    }

    private static double headless(Command jmeter) {
        long start = System.nanoTime();
        jmeter.with("-n").run().assertExit(0);
        return (System.nanoTime() - start) / 1e9;
    }

    /** Until the Add menus are filled, which is JMeter's last step, and the one that loads every class in lib/ext. */
    private static double gui(Command jmeter, Display display) {
        long start = System.nanoTime();
        try (Forked gui = jmeter.with("-j", "/dev/stdout", "-L" + MenuFactory.class.getName() + "=DEBUG")
                .env("DISPLAY", display.name())
                .within(Duration.ofMinutes(1))
                .start()) {
            gui.awaitConsole("total menu initialization time");
            return (System.nanoTime() - start) / 1e9;
        }
    }
}
