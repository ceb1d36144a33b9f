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
    public static final Field<Integer> THREAD_COUNT = parameter(
            "threadCount",
            "Users",
            "The number of users: a spike's base, and the most that a rate or a breakpoint search may use.",
            "10",
            Parsers.integer(1, MOST_USERS));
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

    public static final Field<List<Integer>> STEPS = parameter(
                    "steps",
                    "Steps (users)",
                    "The users at each level, such as 10,100,200.",
                    "",
                    Parsers.list(Parsers.integer(1, MOST_USERS)))
            .holding(Field.Structure.COMMAS);
    public static final Field<Optional<Duration>> STEP_DURATION = parameter(
            "stepDuration",
            "Step duration (s)",
            "Seconds that each level holds: 30 unless this or stepRequests is given.",
            "",
            Parsers.optional(Parsers.seconds(0.1)));
    public static final Field<List<Long>> STEP_REQUESTS = parameter(
                    "stepRequests",
                    "Step requests",
                    "Loops that a level's users share: one number for all levels, or one for each.",
                    "",
                    Parsers.list(Parsers.wholeNumber(1, Integer.MAX_VALUE)))
            .holding(Field.Structure.COMMAS);
    public static final Field<Optional<Integer>> SPIKE_USERS = parameter(
            "spikeUsers",
            "Users in the burst",
            "All users during a spike's burst, the base included.",
            "",
            Parsers.optional(Parsers.integer(2, MOST_USERS)));
    public static final Field<Duration> SPIKE_DURATION = parameter(
            "spikeDuration", "Burst duration (s)", "Seconds that a spike's burst lasts.", "10", Parsers.seconds(0.1));
    public static final Field<Optional<Double>> RATE = parameter(
            "rate",
            "Rate (loops/s)",
            "Loops that start each second, evenly spaced and timed from their intended start.",
            "",
            Parsers.optional(Parsers.decimal(0.001, 10_000_000)));
    public static final Field<String> VIRTUAL_THREADS = Field.choice(
                    "virtualThreads",
                    "Virtual threads",
                    "Runs users on virtual threads, which take less memory. true needs Java 21 or later. auto uses them on Java"
                            + " 24 and later, for 100 or more users of Proofload HTTP Requests or Vaadin Steps.",
                    "auto",
                    List.of("auto", "true", "false"))
            .following("virtualThreads");

    /** No element shows it: it holds for every file of the run. */
    public static final Field<Encoding> ENCODING = parameter(
            "encoding",
            "Encoding",
            "The encoding of the text files that have no byte order mark, such as windows-1252.",
            "UTF-8",
            Encoding::new);

    public static final List<Field<?>> ALL = List.of(
            THREAD_COUNT,
            RAMP_UP_PERIOD,
            DURATION,
            LOOPS,
            TIMEOUT,
            WARM_UP,
            LIMITS,
            SEED,
            SHAPE,
            STEPS,
            STEP_DURATION,
            STEP_REQUESTS,
            SPIKE_USERS,
            SPIKE_DURATION,
            RATE,
            VIRTUAL_THREADS,
            ENCODING);

    private CommonParameters() {}

    private static <T> Field<T> parameter(
            String name, String label, String help, String defaultText, Function<String, T> parser) {
        return Field.of(name, label, help, defaultText, parser).following(name);
    }
}
