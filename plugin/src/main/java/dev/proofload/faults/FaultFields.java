package dev.proofload.faults;

import dev.proofload.net.fault.NetworkFault;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** The settings of one fault. */
public final class FaultFields {
    static final int MOST_FAULTS = 1000;

    static final Field<Duration> AT = Field.of(
            "at",
            "At",
            "When it begins, counted from the start of the measured load, such as 10s.",
            "",
            Parsers.timeWithUnit());
    static final Field<Optional<Duration>> FOR = Field.of(
            "for",
            "For",
            "How long after its start it is healed, such as 5s. Blank heals it as soon as its command has ended.",
            "",
            Parsers.optional(Parsers.timeWithUnit()));
    static final Field<Optional<FaultCommand>> RUN = command(
            "run",
            "Run",
            "A shell command that causes the fault, run in the working folder. A parameter in it is always one word.");
    static final Field<Optional<FaultCommand>> HEAL =
            command("heal", "Heal", "A shell command that undoes it. It runs however the run ends.");
    static final Field<Duration> TIMEOUT = Field.of(
                    "timeout",
                    "Timeout",
                    "How long each command may take before it is killed.",
                    "60s",
                    Parsers.timeWithUnit())
            .under("A command");
    static final Field<Optional<NetworkFault>> NETWORK = Field.of(
                    "network",
                    "Network",
                    "A fault on the users' connections, in place of a command: delay 200ms, drop-replies, reset, refuse or blackhole.",
                    "",
                    Parsers.optional(NetworkFault::parse))
            .under("Or the network");
    static final Field<Optional<Duration>> EVERY = Field.of(
                    "every",
                    "Every",
                    "Repeats it at this distance from start to start, such as 30s.",
                    "",
                    Parsers.optional(Parsers.timeWithUnit()))
            .under("Repeating");
    static final Field<Optional<Integer>> TIMES = Field.of(
                    "times",
                    "Times",
                    "How often it happens in all. Blank repeats it for as long as a whole period fits into the load.",
                    "",
                    Parsers.optional(Parsers.integer(1, MOST_FAULTS)))
            .under("Repeating");

    public static final Form FORM = Form.of(
            "Proofload Fault",
            "Breaks something at a set time of the load, heals it, and measures the recovery. Put it directly under the Test Plan.",
            AT,
            FOR,
            RUN,
            HEAL,
            TIMEOUT,
            NETWORK,
            EVERY,
            TIMES);

    private FaultFields() {}

    /** Throws {@link BadInputException} for fields that do not go together. */
    public static void checkTogether(Predicate<Field<?>> given) {
        require(given.test(AT), "it does not say when it begins. Give \"at\", such as at: 10s.");
        require(
                given.test(RUN) || given.test(NETWORK),
                "it does not say what happens. Give either \"run\", a shell command, or \"network\".");
        require(
                !given.test(RUN) || !given.test(NETWORK),
                "it has both \"run\" and \"network\". Make two faults of it, which may overlap.");
        require(
                given.test(RUN) || !given.test(HEAL),
                "\"heal\" undoes \"run\". A network fault ends by itself after \"for\".");
        require(given.test(EVERY) || !given.test(TIMES), "\"times\" needs \"every\", such as every: 30s.");
    }

    static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new BadInputException(complaint);
        }
    }

    private static Field<Optional<FaultCommand>> command(String key, String label, String help) {
        return Field.of(key, label, help, "", Parsers.optional(FaultCommand::new))
                .editedAs(Field.Editor.LINES)
                .asWritten()
                .under("A command");
    }
}
