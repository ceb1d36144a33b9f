package dev.proofload.faults;

import dev.proofload.net.fault.NetworkFault;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.Variables;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One entry of a schedule. It has either a command to run or a network fault.
 *
 * @param starts from the start of the measured load
 * @param counted whether the plan says how many there are, so that each has to come due
 */
public record Fault(
        String name,
        List<Duration> starts,
        boolean counted,
        Duration length,
        Optional<FaultCommand.Script> run,
        Optional<FaultCommand.Script> heal,
        Duration timeout,
        Optional<NetworkFault> network) {

    /**
     * Reads one fault.
     *
     * @param load how long the measured load lasts at most, if that is known
     * @throws BadInputException for settings that cannot be used
     */
    public static Fault of(
            String name, Settings fields, Variables variables, Secrets secrets, Optional<Duration> load) {
        FaultFields.checkTogether(field -> !(fields.get(field) instanceof Optional<?> value) || value.isPresent());
        Duration length = fields.get(FaultFields.FOR).orElse(Duration.ZERO);
        Optional<NetworkFault> network = fields.get(FaultFields.NETWORK);
        FaultFields.require(
                !length.isZero()
                        || network.map(NetworkFault::effect).orElse(NetworkFault.Effect.RESET)
                                == NetworkFault.Effect.RESET,
                "it does not say how long the network fault lasts. Give \"for\", such as for: 5s.");
        Duration timeout = fields.get(FaultFields.TIMEOUT);
        FaultFields.require(!timeout.isZero(), "its \"timeout\" leaves a command no time.");
        return new Fault(
                name,
                starts(fields, load),
                fields.get(FaultFields.EVERY).isEmpty()
                        || fields.get(FaultFields.TIMES).isPresent(),
                length,
                fields.get(FaultFields.RUN).map(command -> command.fill(variables, secrets)),
                fields.get(FaultFields.HEAL).map(command -> command.fill(variables, secrets)),
                timeout,
                network);
    }

    private static List<Duration> starts(Settings fields, Optional<Duration> load) {
        Duration at = fields.get(FaultFields.AT);
        Optional<Duration> every = fields.get(FaultFields.EVERY);
        if (every.isEmpty()) {
            return List.of(at);
        }
        FaultFields.require(!every.get().isZero(), "\"every\" must be longer than no time.");
        long times = fields.get(FaultFields.TIMES)
                .map(Integer::longValue)
                .or(() -> load.map(length -> Math.max(1, length.minus(at).dividedBy(every.get()))))
                .orElseThrow(() -> new BadInputException(
                        "it repeats, and the plan does not tell how long its load lasts. Give \"times\"."));
        return Stream.iterate(at, every.get()::plus)
                .limit(Math.min(times, FaultFields.MOST_FAULTS + 1))
                .toList();
    }

    /** Its lines in the list that the console shows before the load. */
    String describe() {
        String when = " at " + seconds(starts.get(0))
                + (length.isZero() ? "" : " for " + seconds(length))
                + (starts.size() == 1
                        ? ""
                        : ", " + starts.size() + " times every "
                                + seconds(starts.get(1).minus(starts.get(0))));
        return "  " + name + when + "\n"
                + network.map(fault -> line("network", fault.toString())).orElse("")
                + run.map(command -> line("run", command.shown())).orElse("")
                + heal.map(command -> line("heal", command.shown())).orElse("");
    }

    static String seconds(Duration time) {
        return Numbers.format(time.toMillis() / 1000.0) + " s";
    }

    private static String line(String key, String text) {
        return "    " + key + ": " + text.replace("\n", "\n      ") + "\n";
    }
}
