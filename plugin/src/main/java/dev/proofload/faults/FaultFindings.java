package dev.proofload.faults;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.intervals.FaultOutcome;
import dev.proofload.results.intervals.FaultWindows;
import dev.proofload.results.measures.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the faults' outcomes mean for the verdict. Faults that share a finding are named in one. */
final class FaultFindings {
    private static final int MOST_NAMED = 5;
    private static final Set<String> STOPS = Set.of("interrupted", "stopped", "engine-lost");

    private final List<FaultOutcome> faults;
    private final List<Finding> findings = new ArrayList<>();

    private FaultFindings(List<FaultOutcome> faults) {
        this.faults = faults;
    }

    static List<Finding> of(List<FaultOutcome> faults, Tally whole, boolean smoke, boolean recoveryIsLimited) {
        List<Finding> recorded = whole.findings();
        boolean commandFailed = recorded.stream().anyMatch(found -> found.code().equals("fault-command-failed"));
        // The system had no fair chance to recover.
        boolean unfair = commandFailed || recorded.stream().anyMatch(found -> STOPS.contains(found.code()));
        FaultFindings all = new FaultFindings(faults);
        all.add(
                fault -> fault.ending() == FaultOutcome.Ending.FAILING,
                unfair ? Effect.INCONCLUSIVE : Effect.FAIL,
                "fault-no-recovery",
                "The system never recovered from %s: samples were still failing when the load ended. Check that the heal works, and that the load lasts long enough after it.");
        all.add(
                fault -> fault.ending() == FaultOutcome.Ending.SLOW,
                smoke ? Effect.NOTE : unfair ? Effect.INCONCLUSIVE : Effect.FAIL_IF_TRUSTED,
                "fault-no-recovery",
                "The system never recovered from %s: it answered, but its p95 was still more than half above that before the fault when the load ended. Raise duration to see whether it does.");
        all.add(
                fault -> fault.ending() == FaultOutcome.Ending.UNSEEN,
                smoke ? Effect.NOTE : Effect.INCONCLUSIVE,
                "fault-recovery-unseen",
                "The load ended before any sample could show a recovery from %s. Raise duration, or shorten the fault.");
        all.add(
                fault -> !recoveryIsLimited && fault.recovery() > FaultWindows.USUAL_LONGEST_RECOVERY.toMillis(),
                Effect.NOTE,
                "fault-slow-recovery",
                "The recovery from %s took over " + Fault.seconds(FaultWindows.USUAL_LONGEST_RECOVERY)
                        + ", after which nothing is excused. A limit on faults.recovery allows longer.");
        all.add(
                fault -> !commandFailed
                        && !fault.noticed()
                        && whole.measures()
                                        .counter(FaultEffects.metTraffic(
                                                fault.window().name(),
                                                fault.window().number()))
                                == 0
                        && fault.ending() == FaultOutcome.Ending.RECOVERED
                        && fault.recovery() < 1000,
                Effect.NOTE,
                "fault-unnoticed",
                "No user noticed %s: nothing was unavailable or slower. Either the system hid it well, or it missed what the users depend on.");
        return all.findings;
    }

    private void add(Predicate<FaultOutcome> applies, Effect effect, String code, String sentence) {
        List<String> names = faults.stream()
                .filter(applies)
                .map(fault -> '"'
                        + FaultSection.title(
                                fault.window().name(), fault.window().number())
                        + '"')
                .toList();
        if (!names.isEmpty()) {
            String named = names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
            findings.add(new Finding(effect, code, sentence.replace("%s", named)));
        }
    }
}
