package dev.proofload.bench.http;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The shipped {@code http-ramp}, by its own command, beside wrk, Gatling and plain JMeter. */
public final class HttpBenchmark implements Benchmark {
    private static final int FEW = 10;
    private static final String START = "From the command to the first request, against `jmeter -n`";
    private static final String COLD = "CPU per request in the first 10 s, against wrk";

    private static final String JSON = "CPU per request with a JSON check and a `keep`, against none";
    private static final String YAML = "CPU per request of a YAML plan, against its `.jmx`";

    @Override
    public List<Measurement> measurements() {
        int many = Scale.of(1000);
        return List.of(
                Measurement.of(START, 36, HttpBenchmark::start),
                Measurement.of(COLD, 40, HttpBenchmark::cold),
                Measurement.of(settledName(FEW), 64, () -> settled(FEW)),
                Measurement.of(settledName(many), 85, () -> settled(many)),
                Measurement.of(JSON, 70, HttpBenchmark::json));
    }

    private static List<Figure> start() throws IOException {
        Path folder = Product.scratch("bench");
        try (Target target = new Target()) {
            Command ours = Tools.proofload(target, 1).with("-Jloops=1");
            Command stock = Tools.jmeter(target, folder);
            System.out.println("Seconds: ours, JMeter's own");
            double[][] seconds = Rounds.of(1, 16)
                    .run(List.of(() -> untilFirstRequest(ours, target), () -> untilFirstRequest(stock, target)));
            return List.of(Figure.ratio(START, seconds[0], seconds[1], "s", 1));
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private static double untilFirstRequest(Command command, Target target) throws IOException {
        int before = target.connections();
        Instant start = Instant.now();
        try (Forked tool = command.start()) {
            tool.finish().assertExit(0);
            return Duration.between(start, target.awaitConnections(before + 1)).toMillis() / 1000.0;
        }
    }

    private static List<Figure> cold() throws IOException {
        try (Target target = new Target()) {
            System.out.println("Microseconds: ours, wrk");
            double[][] micros = Rounds.of(0, 32).run(List.of(() -> coldOurs(target), () -> {
                // It has nothing to warm up, so its first second stands for ten.
                try (Generator wrk = new Generator(Tools.wrk(target, FEW), target)) {
                    return wrk.microsOver(Duration.ofSeconds(1));
                }
            }));
            return List.of(Figure.ratio(COLD, micros[0], micros[1], "µs", 6));
        }
    }

    private static double coldOurs(Target target) throws IOException {
        try (Generator ours = new Generator(Tools.proofload(target, FEW), target)) {
            double micros = ours.microsOver(Scale.seconds(10));
            ours.requireNoErrors();
            return micros;
        }
    }

    /** Ours starts last, so that it is never suspended for as long as a request's timeout. */
    private static List<Figure> settled(int users) throws IOException {
        try (Target target = new Target();
                Generator gatling = new Generator(Tools.gatling(target, users), target).settled(users);
                Generator wrk = new Generator(Tools.wrk(target, users), target).settled(users);
                Generator ours = new Generator(Tools.proofload(target, users), target).settled(users)) {
            System.out.println("Microseconds: ours, wrk, Gatling");
            double[][] micros = Rounds.of(0, 16).run(List.of(ours::turn, wrk::turn, gatling::turn));
            ours.requireNoErrors();
            return List.of(
                    Figure.ratio(settledName(users) + ", against wrk", micros[0], micros[1], "µs", 2.5),
                    Figure.ratio(settledName(users) + ", against Gatling", micros[0], micros[2], "µs", 0.7));
        }
    }

    private static List<Figure> json() throws IOException {
        Path folder = Product.scratch("bench");
        String checks = "    expect: {json: {$.status: paid}}\n    keep: {id: $.id}\n";
        try (Target target = new Target();
                Generator plain = new Generator(
                                Tools.proofloadForJson(target, FEW, folder.resolve("plain.jmx"), ""), target)
                        .settled(FEW);
                Generator checked = new Generator(
                                Tools.proofloadForJson(target, FEW, folder.resolve("checked.jmx"), checks), target)
                        .settled(FEW);
                Generator yaml = new Generator(
                                Tools.proofloadForJson(target, FEW, folder.resolve("checked.yaml"), checks), target)
                        .settled(FEW)) {
            System.out.println("Microseconds: with the check, without, with it as YAML");
            double[][] micros = Rounds.of(0, 20).run(List.of(checked::turn, plain::turn, yaml::turn));
            checked.requireNoErrors();
            yaml.requireNoErrors();
            return List.of(
                    Figure.ratio(JSON, micros[0], micros[1], "µs", 1.25),
                    Figure.ratio(YAML, micros[2], micros[0], "µs", 1.1));
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private static String settledName(int users) {
        return "CPU per request, settled, " + Numbers.counted(users, "user");
    }
}
