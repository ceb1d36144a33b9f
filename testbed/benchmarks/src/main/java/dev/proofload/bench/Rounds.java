package dev.proofload.bench;

import dev.proofload.results.Numbers;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;

/**
 * Runs each side of a comparison once a round, in an order that is reversed every round, so that a drift of the machine
 * meets all alike. The clock alone decides how many rounds there are: a slower machine gets wider intervals and not a
 * longer run, and no run goes on until it likes its result.
 */
public final class Rounds {
    private static final int FEWEST = 2;

    private final Duration warmUp;
    private final Duration time;
    private final LongSupplier nanoClock;

    Rounds(Duration warmUp, Duration time, LongSupplier nanoClock) {
        this.warmUp = warmUp;
        this.time = time;
        this.nanoClock = nanoClock;
    }

    /** Discards rounds until the warm-up is over, then keeps as many as fit into the time, and at least two. */
    public static Rounds of(int warmUpSeconds, int seconds) {
        return new Rounds(Scale.seconds(warmUpSeconds), Scale.seconds(seconds), System::nanoTime);
    }

    /** Each side's values, by round. */
    public double[][] run(List<Callable<Double>> sides) {
        warmUp(sides);
        List<double[]> rounds = new ArrayList<>();
        long start = nanoClock.getAsLong();
        while (rounds.size() < FEWEST
                || (nanoClock.getAsLong() - start) / rounds.size() * (rounds.size() + 1) <= time.toNanos()) {
            rounds.add(round("round " + (rounds.size() + 1), sides, rounds.size()));
        }
        return IntStream.range(0, sides.size())
                .mapToObj(side ->
                        rounds.stream().mapToDouble(round -> round[side]).toArray())
                .toArray(double[][]::new);
    }

    /** Only the warm-up. */
    public void warmUp(List<Callable<Double>> sides) {
        long start = nanoClock.getAsLong();
        for (int number = 0; nanoClock.getAsLong() - start < warmUp.toNanos(); number++) {
            round("warm-up", sides, number);
        }
    }

    private static double[] round(String name, List<Callable<Double>> sides, int number) {
        double[] values = new double[sides.size()];
        PrintStream console = System.out;
        // Each run of a plan prints its verdict.
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        try {
            for (int turn = 0; turn < values.length; turn++) {
                int side = number % 2 == 0 ? turn : values.length - 1 - turn;
                values[side] = Failable.call(sides.get(side)::call);
            }
        } finally {
            System.setOut(console);
        }
        console.println(
                DoubleStream.of(values).mapToObj(Numbers::format).collect(Collectors.joining("  ", name + ":  ", "")));
        return values;
    }
}
