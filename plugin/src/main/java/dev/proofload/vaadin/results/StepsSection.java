package dev.proofload.vaadin.results;

import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.vaadin.checks.Doubt;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.StepTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The requests of each Vaadin step, its searches through pages, and the checks that could not decide. */
public final class StepsSection implements Section {
    private static final Metric SEARCHES = new Metric("vaadin.searches", Metric.Unit.COUNT);
    private static final Metric UNDECIDED = new Metric("vaadin.undecided", Metric.Unit.COUNT);
    private static final Metric ERRORS = new Metric("vaadin.errorNotifications", Metric.Unit.COUNT);
    private static final Metric SCRIPTS = new Metric("vaadin.unknownScripts", Metric.Unit.COUNT);
    private static final int MOST_NAMED = 5;

    /** Other users explain an unchanged grid now and then, but not this many times out of as many. */
    private static final int TOO_OFTEN_FOR_CHANCE = 4;

    /** The last three are means: of a sample's own requests, and of a search's requests and milliseconds. */
    public record StepFigures(long count, long searches, double requests, double searchRequests, double searchTime) {}

    @Override
    public Set<Metric> metrics() {
        return Set.of(SEARCHES, UNDECIDED, ERRORS, SCRIPTS);
    }

    @Override
    public Set<String> claims() {
        return Set.of("vaadin");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        Map<String, Long> samples = byStep(whole, StepMeters.SAMPLES);
        Map<String, Long> searches = byStep(whole, StepMeters.SEARCHES);
        List<Finding> findings = findings(whole, samples);
        if (samples.isEmpty() && findings.isEmpty()) {
            return Optional.empty();
        }
        Map<String, StepFigures> steps = new TreeMap<>();
        for (Map<String, Long> labels : List.of(samples, searches)) {
            labels.keySet().forEach(label -> steps.put(label, figuresOf(whole, label)));
        }
        long undecided = sum(byStep(whole, StepMeters.nameOf(Doubt.NOT_LOADED)))
                + sum(byStep(whole, StepMeters.nameOf(Doubt.OTHER_USERS)));
        long errors = sum(byStep(whole, StepMeters.ERRORS));
        long scripts = sum(byStep(whole, StepMeters.UNKNOWN_SCRIPTS));
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("searches", sum(searches));
        figures.put("undecided", undecided);
        figures.put("errorNotifications", errors);
        figures.put("unknownScripts", scripts);
        figures.put("steps", steps);
        List<List<Object>> requests = new ArrayList<>();
        List<List<Object>> searched = new ArrayList<>();
        steps.forEach((label, step) -> {
            if (step.count() > 0) {
                requests.add(List.of(label, step.count(), step.requests()));
            }
            if (step.searches() > 0) {
                searched.add(List.of(label, step.searches(), step.searchRequests(), step.searchTime()));
            }
        });
        List<String> journey = StepTree.inOrder(aggregate).stream()
                .filter(row -> row.role() == Role.SAMPLER)
                .map(LabelRow::label)
                .toList();
        List.of(requests, searched)
                .forEach(rows -> rows.sort(Comparator.comparingInt(row -> journey.indexOf(row.get(0)))));
        return Optional.of(new SectionReport(
                "vaadin",
                "Vaadin steps",
                "",
                figures,
                Map.of(
                        SEARCHES,
                        (double) sum(searches),
                        UNDECIDED,
                        (double) undecided,
                        ERRORS,
                        (double) errors,
                        SCRIPTS,
                        (double) scripts),
                findings,
                searched.isEmpty()
                        ? List.of()
                        : List.of(new Block.Table(
                                "Searches through pages, left out of the steps' times",
                                List.of("Step", "Searches", "Requests each", "Mean (ms)"),
                                searched)),
                List.of(new Block.Table("Requests per step", List.of("Step", "Samples", "Requests each"), requests))));
    }

    private static StepFigures figuresOf(Measures whole, String label) {
        long count = counter(whole, StepMeters.SAMPLES, label);
        long searches = counter(whole, StepMeters.SEARCHES, label);
        return new StepFigures(
                count,
                searches,
                (double) counter(whole, StepMeters.REQUESTS, label) / count,
                (double) counter(whole, StepMeters.SEARCH_REQUESTS, label) / searches,
                counter(whole, StepMeters.SEARCH_MICROS, label) / 1000.0 / searches);
    }

    private static List<Finding> findings(Measures whole, Map<String, Long> samples) {
        List<Finding> findings = new ArrayList<>();
        Map<String, Long> searched = byStep(whole, StepMeters.SEARCH_REQUESTS);
        if (!searched.isEmpty()) {
            findings.add(
                    Finding.note(
                            "vaadin-page-search",
                            "Searching through pages took " + Numbers.counted(sum(searched), "request") + " in "
                                    + named(searched)
                                    + ". Their time is left out of the steps', but the server did work that no person would"
                                    + " ask for. Filter first, with the app's own filter, so that the row is on the first page."));
        }
        Map<String, Long> errors = byStep(whole, StepMeters.ERRORS);
        if (!errors.isEmpty()) {
            findings.add(
                    Finding.note(
                            "vaadin-error-notification",
                            "The app showed " + Numbers.counted(sum(errors), "error notification")
                                    + " that no check names in"
                                    + " full, in " + named(errors) + ". The first was \""
                                    + whole.examples(StepMeters.ERRORS).stream()
                                            .findFirst()
                                            .map(first -> first.text())
                                            .orElse("")
                                    + "\". Check whole texts with expect-exact-notification, and give -JerrorNotifications=fail."));
        }
        Map<String, Long> placed = byStep(whole, StepMeters.BY_POSITION);
        if (!placed.isEmpty()) {
            findings.add(Finding.note(
                    "vaadin-removed-by-position",
                    "Rows were removed by their position, whosever they were, in " + named(placed)
                            + ". Name the row by a cell's text, or add one first and use row added=1."));
        }
        Map<String, Long> scripts = byStep(whole, StepMeters.UNKNOWN_SCRIPTS);
        if (!scripts.isEmpty()) {
            findings.add(Finding.note(
                    "vaadin-unknown-scripts",
                    "The server sent " + Numbers.counted(sum(scripts), "script") + " that only a browser can run: "
                            + named(scripts) + ". They were skipped, and null was sent where a result was awaited."
                            + " If one of them calls the server, add that call with fire-event or call-method."));
        }
        findings.addAll(undecided(whole, samples));
        return findings;
    }

    private static List<Finding> undecided(Measures whole, Map<String, Long> samples) {
        List<Finding> findings = new ArrayList<>();
        Map<String, Long> unloaded = byStep(whole, StepMeters.nameOf(Doubt.NOT_LOADED));
        if (!unloaded.isEmpty()) {
            findings.add(Finding.note(
                    "vaadin-check-undecided",
                    "A check could not see its row among those that were loaded, and passed, in " + named(unloaded)
                            + ". Filter first, so that the row is on the first page."));
        }
        Map<String, Long> shared = byStep(whole, StepMeters.nameOf(Doubt.OTHER_USERS));
        Map<String, Long> always = new TreeMap<>(shared);
        always.entrySet()
                .removeIf(step ->
                        step.getValue() < Math.max(TOO_OFTEN_FOR_CHANCE, samples.getOrDefault(step.getKey(), 0L)));
        shared.keySet().removeAll(always.keySet());
        if (!always.isEmpty()) {
            findings.add(Finding.fail(
                    "vaadin-row-never-changed",
                    "No user ever saw the change in a grid or list that a check expects, in " + named(always)
                            + ". Run one user to see the step fail with its screen."));
        }
        if (!shared.isEmpty()) {
            findings.add(Finding.note(
                    "vaadin-check-undecided",
                    "A check saw no change in its grid or list, which other users' changes may explain, and passed, in "
                            + named(shared) + ". Give each user rows of its own, as convert --unique does."));
        }
        return findings;
    }

    private static long counter(Measures whole, String name, String label) {
        return whole.counter(MeasureName.tagged(name, "step", label));
    }

    private static Map<String, Long> byStep(Measures whole, String name) {
        Map<String, Long> counts = new TreeMap<>();
        whole.counters()
                .subMap(name + ";", name + (char) (';' + 1))
                .forEach((tagged, count) -> counts.put(MeasureName.parse(tagged).tag("step"), count));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String named(Map<String, Long> counts) {
        return counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(MOST_NAMED)
                        .map(step -> "'" + step.getKey() + "' (" + step.getValue() + ")")
                        .collect(Collectors.joining(", "))
                + (counts.size() > MOST_NAMED ? " and " + (counts.size() - MOST_NAMED) + " more" : "");
    }
}
