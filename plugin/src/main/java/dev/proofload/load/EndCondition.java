package dev.proofload.load;

import dev.proofload.results.Numbers;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What ends a group's load, apart from its shape running out: whichever of the two comes first. */
public record EndCondition(Optional<Duration> duration, Optional<Long> loopsPerUser) {
    public static final Field<Optional<Duration>> DEFAULT_DURATION = Field.of(
            "defaultDuration",
            "Default duration (s)",
            "The duration of a ramp or a rate when neither a duration nor loops are given."
                    + " Blank means the default loops.",
            "",
            Parsers.optional(Parsers.seconds(0.001)));

    public static final Field<Long> DEFAULT_LOOPS = Field.of(
            "defaultLoops",
            "Default loops",
            "Each user's loops in a ramp or a rate that nothing else ends.",
            "1",
            Parsers.wholeNumber(1, Integer.MAX_VALUE));

    /** For a shape that runs out by itself. */
    static EndCondition asGiven(Settings settings) {
        return new EndCondition(settings.get(CommonParameters.DURATION), settings.get(CommonParameters.LOOPS));
    }

    /** For a shape that would go on for ever. */
    static EndCondition neverEndless(Settings settings) {
        EndCondition given = asGiven(settings);
        if (given.duration().isPresent() || given.loopsPerUser().isPresent()) {
            return given;
        }
        Optional<Duration> byDefault = settings.get(DEFAULT_DURATION);
        return new EndCondition(
                byDefault, byDefault.isPresent() ? Optional.empty() : Optional.of(settings.get(DEFAULT_LOOPS)));
    }

    /** Of each user; zero when loops do not end the load. */
    long plannedLoops() {
        return loopsPerUser.orElse(0L);
    }

    String describe() {
        return Stream.of(
                        duration.map(time -> "after " + Numbers.format(ShapeLine.seconds(time)) + " s"),
                        loopsPerUser.map(loops -> "when each user has run " + Numbers.counted(loops, "loop")))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", or ", "Ends ", "."));
    }
}
