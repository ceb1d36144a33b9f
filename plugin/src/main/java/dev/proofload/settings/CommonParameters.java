package dev.proofload.settings;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The parameters that every plan takes. Elements use them as fields, and commands list and check them. */
public final class CommonParameters {
    public static final int MOST_USERS = 1_000_000;

    public static final Field<Shape> SHAPE = Field.choice(
                    "shape", "Shape", "How the load changes over the run.", Shape.RAMP, List.of(Shape.values()))
            .following("shape");
    public static final Field<Integer> THREAD_COUNT =
            parameter("threadCount", "Users", "The number of users.", "10", Parsers.integer(1, MOST_USERS));
    public static final Field<Duration> RAMP_UP_PERIOD = parameter(
            "rampUpPeriod", "Ramp-up (s)", "Seconds over which the users start, evenly.", "10", Parsers.seconds(0));
    public static final Field<Optional<Duration>> DURATION = parameter(
            "duration",
            "Duration (s)",
            "Seconds after which no new sample starts, ramp-up included.",
            "",
            Parsers.optional(Parsers.seconds(0.001)));
    public static final Field<Optional<Long>> LOOPS = parameter(
            "loops",
            "Loops per user",
            "Loops that each user runs. With a duration too, whichever ends first.",
            "",
            Parsers.optional(Parsers.wholeNumber(1, Integer.MAX_VALUE)));
    public static final Field<Duration> TIMEOUT = parameter(
            "timeout", "Timeout (ms)", "Milliseconds that one whole sample may take.", "30000", Parsers.millis(1));
    public static final Field<Duration> WARM_UP = parameter(
            "warmUp", "Warm-up (s)", "Seconds of load that are left out of the statistics.", "0", Parsers.seconds(0));
    public static final Field<String> LIMITS = parameter(
            "limits",
            "Limits",
            "What must hold, split by ; such as p95 < 500ms; errors < 1%. With no errors limit, no errors are allowed.",
            "",
            Parsers.text());
    public static final Field<Long> SEED = parameter(
            "seed",
            "Seed",
            "Seeds pauses and random choices, so that a run can be repeated.",
            "1",
            Parsers.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE));

    public static final List<Field<?>> ALL =
            List.of(THREAD_COUNT, RAMP_UP_PERIOD, DURATION, LOOPS, TIMEOUT, WARM_UP, LIMITS, SEED, SHAPE);

    private CommonParameters() {}

    private static <T> Field<T> parameter(
            String name, String label, String help, String defaultText, Function<String, T> parser) {
        return Field.of(name, label, help, defaultText, parser).following(name);
    }
}
