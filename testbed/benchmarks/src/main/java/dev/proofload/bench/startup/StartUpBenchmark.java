package dev.proofload.bench.startup;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Goal;
import dev.proofload.results.Numbers;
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
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.jmeter.gui.util.MenuFactory;

/** What {@code install} adds to the start of a JMeter whose plan does not use the plugin. */
public final class StartUpBenchmark implements Benchmark {
    private static final int PAIRS = 5;

    /** Its function makes JMeter search the jars for functions, which a real plan pays for too. */
    private static final String PLAN = """
            <jmeterTestPlan version='1.2' properties='5.0'><hashTree>
            <TestPlan guiclass='TestPlanGui' testclass='TestPlan' testname='${__P(name,Empty)}'/><hashTree/>
            </hashTree></jmeterTestPlan>""";

    @Override
    public List<Goal> run() throws IOException {
        Path plan = Files.writeString(Product.scratch("bench").resolve("empty.jmx"), PLAN);
        Path without = Product.stockJMeter(Product.scratch("bench"));
        Path with = Product.stockJMeter(Product.scratch("bench"));
        Product.proofload("install", with.toString()).run().assertExit(0);
        try (Display display = new Display()) {
            return List.of(
                    added("jmeter -n", without, with, home -> headless(jmeter(home, plan))),
                    added("the GUI", without, with, home -> gui(jmeter(home, plan), display)));
        }
    }

    private static Goal added(String what, Path without, Path with, ToDoubleFunction<Path> seconds) {
        DescriptiveStatistics before = new DescriptiveStatistics();
        DescriptiveStatistics after = new DescriptiveStatistics();
        for (int pair = 0; pair < PAIRS; pair++) {
            before.addValue(seconds.applyAsDouble(without));
            after.addValue(seconds.applyAsDouble(with));
        }
        return new Goal(
                "Seconds added to the start of " + what,
                after.getPercentile(50) - before.getPercentile(50),
                1,
                Numbers.format(after.getPercentile(50)) + " against " + Numbers.format(before.getPercentile(50))
                        + " s");
    }

    private static Command jmeter(Path home, Path plan) {
        return new Command("sh", home.resolve("bin/jmeter").toString(), "-t", plan.toString())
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
