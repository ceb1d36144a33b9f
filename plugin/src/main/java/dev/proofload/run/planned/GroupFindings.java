package dev.proofload.run.planned;

import static dev.proofload.results.Numbers.counted;
import static dev.proofload.results.Numbers.format;

import dev.proofload.results.Finding;
import dev.proofload.run.planned.GroupMeters.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds what one thread group did against what it planned. */
final class GroupFindings {
    private static final double REAL_SHARE = 0.1;
    private static final int SAMPLERS_NAMED = 20;

    private final GroupLoad load;
    private final String title;

    GroupFindings(GroupLoad load) {
        this.load = load;
        this.title = '"' + load.text(Name.TITLE) + '"';
    }

    /**
     * @param slowestMillis of the run's successful samples
     * @param usersDied those who die look like users whose data is used up
     */
    List<Finding> all(double slowestMillis, boolean usersDied) {
        if (load.count(Name.SWITCHED_OFF) > 0) {
            return List.of(Finding.note(
                    "group-off", title + " is planned with no users, loops or arrivals, so it sent nothing."));
        }
        List<Finding> findings = new ArrayList<>();
        overdue().ifPresent(findings::add);
        if (load.count(Name.USERS) == 0 && load.count(Name.EXPECTED) > 0) {
            findings.add(Finding.inconclusive(
                    "no-users",
                    title + " started no user, so its part of the plan was not tested. Check its number of users and"
                            + " its schedule, and whether the test was stopped before its turn."));
            return findings;
        }
        notStarted().ifPresent(findings::add);
        endedEarly(usersDied).ifPresent(findings::add);
        cutOff(slowestMillis).ifPresent(findings::add);
        neverRan().ifPresent(findings::add);
        return findings;
    }

    private Optional<Finding> endedEarly(boolean usersDied) {
        double byFailures = load.lost(EarlyEnd::followsFailure);
        if (byFailures > REAL_SHARE) {
            return Optional.of(Finding.inconclusive(
                    "load-cut-short",
                    figures() + " To keep the load up after a failure, let users continue or start their next loop."));
        }
        return load.lost(any -> true) > 0 && !usersDied
                ? Optional.of(Finding.note("ended-early", figures()))
                : Optional.empty();
    }

    private String figures() {
        String reasons = Stream.of(EarlyEnd.values())
                .filter(reason -> load.endedEarly(reason) > 0)
                .map(reason -> counted(load.endedEarly(reason), "user") + " " + reason.words())
                .collect(Collectors.joining(", and "));
        String failed = load.text(Name.FAILED_SAMPLE);
        return title + planned() + " It ran for " + format(load.seconds(Name.MILLIS)) + " s, with "
                + counted(load.count(Name.SAMPLES), "sample") + ", " + counted(load.count(Name.LOOPS), "whole loop")
                + " and " + format(load.count(Name.USER_MILLIS) / 1000.0) + " s of user time: " + reasons + "."
                + (failed.isEmpty() ? "" : " The first such failure was of \"" + failed + "\".");
    }

    private String planned() {
        if (load.count(Name.PLANNED_USERS) == 0) {
            return " did not run to its end.";
        }
        List<String> ends = new ArrayList<>();
        if (load.count(Name.PLANNED_USER_MILLIS) > 0) {
            ends.add(" for " + format(load.seconds(Name.PLANNED_MILLIS)) + " s ("
                    + format(load.count(Name.PLANNED_USER_MILLIS) / 1000.0) + " s of user time)");
        }
        if (load.count(Name.PLANNED_LOOPS) > 0) {
            ends.add(" for " + counted(load.count(Name.PLANNED_LOOPS), "loop") + " in all");
        }
        return " was planned with " + counted(load.count(Name.PLANNED_USERS), "user") + String.join(" or", ends) + ".";
    }

    /** A short delay, or one that a long schedule dwarfs, leaves the run's figures as they would have been. */
    private Optional<Finding> overdue() {
        long overdue = load.count(Name.ARRIVALS_OVERDUE);
        double seconds = load.seconds(Name.OVERDUE_MILLIS);
        double share = (double) overdue / load.count(Name.PLANNED_USERS);
        if (overdue < 2 || seconds < 0.5) {
            return Optional.empty();
        }
        String message = title + " began " + format(seconds) + " s into its arrivals, because JMeter counts an Open"
                + " Model schedule from the start of the test and earlier groups ran first. "
                + format((double) overdue) + " of its " + counted(load.count(Name.PLANNED_USERS), "arrival")
                + " were overdue and fired at once. Begin the schedule with a pause(...) that outlasts those groups,"
                + " or use a Proofload Thread Group with a rate.";
        return Optional.of(
                share > (seconds < 2 ? 0.25 : 0.01)
                        ? new Finding(Finding.Effect.GENERATOR_LIMIT, "arrivals-bunched", message)
                        : Finding.note("arrivals-bunched", message));
    }

    private Optional<Finding> notStarted() {
        long missing = load.count(Name.ARRIVALS_NOT_STARTED);
        long planned = load.count(Name.PLANNED_USERS);
        // The last arrival may be due at the very moment at which JMeter ends the schedule.
        return missing > Math.max((double) load.count(Name.ENGINES), (double) planned * REAL_SHARE)
                ? Optional.of(Finding.inconclusive(
                        "load-not-delivered",
                        title + " did not start " + format((double) missing) + " of its " + counted(planned, "arrival")
                                + " before its schedule ended."))
                : Optional.empty();
    }

    /** Left out without a look at their age, such requests would let a target pass that hangs near the end. */
    private Optional<Finding> cutOff(double slowestMillis) {
        if (load.count(Name.CUT_OFF) == 0) {
            return Optional.empty();
        }
        double oldest = load.seconds(Name.CUT_OFF_MILLIS) * 1000;
        String message = "JMeter cut off " + counted(load.count(Name.CUT_OFF), "sample") + " of " + title
                + " in flight at its end, which the figures leave out. The oldest had waited " + format(oldest) + " ms";
        String cure = " To let samples finish, end an Open Model schedule with a pause(...), and stop a test without"
                + " \"now\".";
        return Optional.of(
                oldest > 2 * slowestMillis + 500
                        ? Finding.inconclusive(
                                "samples-unanswered",
                                message
                                        + ", far longer than any success took, so the target may have stopped answering."
                                        + cure)
                        : Finding.note("samples-cut-off", message + "." + cure));
    }

    private Optional<Finding> neverRan() {
        List<String> names = load.neverRan();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        String shown = names.stream().limit(SAMPLERS_NAMED).collect(Collectors.joining("\", \"", "\"", "\""));
        String more = names.size() > SAMPLERS_NAMED ? " and " + (names.size() - SAMPLERS_NAMED) + " more" : "";
        return Optional.of(Finding.note(
                "samplers-not-run",
                counted(names.size(), "sampler") + " of " + title + " never ran: " + shown + more + "."));
    }
}
