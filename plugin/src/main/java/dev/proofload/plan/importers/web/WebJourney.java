package dev.proofload.plan.importers.web;

import dev.proofload.har.HarEntry;
import dev.proofload.plan.importers.ImportedJourney;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.plan.importers.ImportedStep;
import dev.proofload.settings.BadInputException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The journey that a recording of any web app gives. Making it sends nothing. */
public final class WebJourney {
    /** A shorter gap is the browser's own work. */
    private static final long SHORTEST_PAUSE = 300;

    private static final long LONG_PAUSE = 120_000;

    private final ImportedJourney journey;
    private final List<RecordedStep> steps;

    /**
     * Adds the journey to the plan. Throws {@link BadInputException} when no request can become a step.
     *
     * @param hosts the servers to take beside the app's own, each perhaps with a port
     */
    public WebJourney(ImportedPlan plan, String name, List<HarEntry> recording, List<String> hosts) {
        List<HarEntry> entries = recording.stream()
                .sorted(Comparator.comparingLong(HarEntry::start))
                .toList();
        String app = StepSelection.appOf(entries);
        Correlation correlation = new Correlation(plan.parameters());
        journey = plan.addJourney(name, correlation);
        String server = plan.parameters().server(app);
        if (!server.equals("url")) {
            journey.note("It was recorded at " + app + ", which is the parameter " + server + ".");
        }
        steps = new StepSelection(journey)
                .select(
                        entries,
                        entry -> StepSelection.originOf(entry).equals(app)
                                || hosts.stream().anyMatch(host -> isAt(entry, host)));
        if (steps.isEmpty()) {
            throw new BadInputException("no request in it can become a step. " + String.join(" ", journey.remarks()));
        }
        correlation.expect(steps);
        long busyUntil = steps.get(0).last().end();
        for (RecordedStep step : steps) {
            addPause(step.step, step.entries.get(0).start() - busyUntil);
            busyUntil = Math.max(busyUntil, step.last().end());
            journey.add(step.step, step.request);
            Optional<Document> page = Optional.of(step.text())
                    .filter(text ->
                            step.isPage() && !text.isBlank() && step.json().isMissingNode())
                    .map(Jsoup::parse);
            new RecordedChecks(step, correlation, journey.user()).add(page);
            correlation.learn(step, page);
        }
        if (entries.stream()
                .anyMatch(entry ->
                        !entry.cookiesSet().isEmpty() || entry.mediaType().contains("html"))) {
            plan.startSessions();
        }
        if (!journey.user().isEmpty() && entries.stream().noneMatch(WebJourney::hasCredentials)) {
            journey.note(
                    "The recording has a login, but no cookie or Authorization header. If the app uses that header,"
                            + " export the HAR again \"with sensitive data\".");
        }
    }

    /** Whether the entry went to this host, which may have a scheme or a port. */
    public static boolean isAt(HarEntry entry, String host) {
        String origin = StepSelection.originOf(entry);
        return StringUtils.equalsAnyIgnoreCase(
                StringUtils.removeEnd(host, "/"),
                origin,
                StringUtils.substringAfter(origin, "://"),
                entry.url().getHost());
    }

    private static boolean hasCredentials(HarEntry entry) {
        return entry.headers().stream()
                .anyMatch(header -> header.is("Cookie")
                        || header.is("Authorization")
                        || header.lowerName().matches("x-(auth|access|api)-.*"));
    }

    private static void addPause(ImportedStep step, long gap) {
        if (gap >= SHORTEST_PAUSE) {
            step.pauseBefore((gap + 50) / 100 * 100);
        }
        if (gap > LONG_PAUSE) {
            step.note("The pause before it is over two minutes.");
        }
    }

    public ImportedJourney journey() {
        return journey;
    }

    /** The first step of a replay that differs from the recording, and how. */
    public Optional<String> firstDifference(List<ReplayedStep> replay) {
        Set<String> cookiesSet = new HashSet<>();
        for (RecordedStep step : steps) {
            Optional<String> difference = replay.stream()
                    .filter(replayed -> replayed.name().equals(step.step.name()))
                    .findFirst()
                    .map(replayed -> ReplayComparison.difference(step, replayed, cookiesSet))
                    .orElse(Optional.of("It did not run."));
            if (difference.isPresent()) {
                return Optional.of(
                        "Step " + (steps.indexOf(step) + 1) + " of " + steps.size() + ", \"" + step.step.name() + "\" ("
                                + step.step.place() + "), differs from the recording. " + difference.get());
            }
            step.entries.forEach(entry -> entry.cookiesSet().forEach(cookie -> cookiesSet.add(cookie.name())));
        }
        return Optional.empty();
    }
}
