package dev.proofload.run.planned;

import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.run.planned.GroupMeters.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Each thread group's planned load beside what it did: the evidence that the plan ran as written. */
public final class LoadSection implements Section {
    /** A figure that the group does not plan is NaN. */
    record Group(
            String name,
            double plannedUsers,
            long users,
            double plannedUserSeconds,
            double userSeconds,
            double plannedLoops,
            long loops,
            long endedEarly,
            double lostPercent,
            List<String> neverRan) {
        static Group of(GroupLoad load) {
            return new Group(
                    load.text(Name.TITLE),
                    ifPlanned(load.count(Name.PLANNED_USERS)),
                    load.count(Name.USERS),
                    ifPlanned(load.count(Name.PLANNED_USER_MILLIS)) / 1000,
                    load.count(Name.USER_MILLIS) / 1000.0,
                    ifPlanned(load.count(Name.PLANNED_LOOPS)),
                    load.count(Name.LOOPS),
                    Stream.of(EarlyEnd.values()).mapToLong(load::endedEarly).sum(),
                    100 * load.lost(any -> true),
                    load.neverRan());
        }

        List<Object> row() {
            return List.of(
                    name,
                    cell(plannedUsers),
                    users,
                    cell(plannedUserSeconds),
                    userSeconds,
                    cell(plannedLoops),
                    loops,
                    endedEarly);
        }

        private static Object cell(double planned) {
            return Double.isNaN(planned) ? "" : planned;
        }

        private static double ifPlanned(long amount) {
            return amount == 0 ? Double.NaN : (double) amount;
        }
    }

    @Override
    public Set<String> claims() {
        return Set.of("load");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Tally whole = aggregate.whole().tally();
        List<GroupLoad> loads = GroupLoad.allIn(whole.measures());
        if (loads.isEmpty()) {
            return Optional.empty();
        }
        Distribution successes = whole.total().ok();
        double slowest = successes.count() == 0 ? 0 : successes.max();
        boolean usersDied =
                whole.findings().stream().anyMatch(found -> found.code().equals("user-died"));
        List<Finding> findings = loads.stream()
                .flatMap(load -> new GroupFindings(load).all(slowest, usersDied).stream())
                .toList();
        List<Group> groups = loads.stream().map(Group::of).toList();
        Block.Table table = new Block.Table(
                "Planned and done, by thread group",
                List.of(
                        "Thread group",
                        "Users planned",
                        "Users started",
                        "User time planned (s)",
                        "User time (s)",
                        "Loops planned",
                        "Whole loops",
                        "Users who ended early"),
                groups.stream().map(Group::row).toList());
        return Optional.of(new SectionReport(
                "load", "Planned load", "", Map.of("groups", groups), Map.of(), findings, List.of(), List.of(table)));
    }
}
