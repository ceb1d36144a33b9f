package dev.proofload.monitor.resources;

import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.run.LoadContext;
import dev.proofload.run.recorder.Meters;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns one endpoint's answers into measures. Scrapes take turns under its lock, which no user takes. */
public final class ScrapeTarget {
    public static final Duration TIMEOUT = Duration.ofSeconds(5);
    /** Processor time advances in ticks of 10 ms, so a rate over less than this is mostly rounding. */
    private static final double SHORTEST_SECONDS = 0.25;

    private final LoadContext run;
    private final Fetcher fetcher;
    private final URI url;
    private final String name;
    private final int position;
    private final List<Selector> selectors;
    private final Set<Selector> found = ConcurrentHashMap.newKeySet();
    private @Nullable MetricsPage previous;
    private long previousNanos;
    private long lastScrapeNanos = System.nanoTime();
    private boolean wasLoaded;
    private boolean everRead;
    private boolean everFailed;

    public ScrapeTarget(
            LoadContext run, Fetcher fetcher, URI url, String name, int position, List<Selector> selectors) {
        this.position = position;
        this.run = run;
        this.fetcher = fetcher;
        this.url = url;
        this.name = name;
        this.selectors = selectors;
    }

    /** Resources count only under load. The last scrape stands in for a load too short to meet any other. */
    public synchronized void scrape(boolean last) {
        boolean loaded = run.recorder().users() > 0;
        boolean counts = loaded || wasLoaded || (last && !everRead);
        wasLoaded = loaded;
        // Any stretch of the run is then enough to know its targets by.
        run.meters().gauge(Names.of(Names.POSITION, name), position);
        run.meters().counter(Names.of(Names.SCRAPES, name)).increment();
        Meters.Counter failures = run.meters().counter(Names.of(Names.FAILED_SCRAPES, name));
        try {
            byte[] answer = fetcher.get(url, TIMEOUT);
            long nanos = System.nanoTime();
            MetricsPage page = new MetricsPage(new String(answer, StandardCharsets.UTF_8));
            if (page.isEmpty()) {
                throw new IOException("an answer with no metrics in Prometheus's text format");
            }
            double seconds = (nanos - previousNanos) / 1e9;
            if (previous != null) {
                record(new ScrapePair(previous, page, seconds < SHORTEST_SECONDS ? Double.NaN : seconds), counts);
            } else {
                selectors.stream().filter(selector -> isOn(selector, page)).forEach(found::add);
            }
            previous = page;
            previousNanos = nanos;
        } catch (IOException | RuntimeException e) {
            failures.increment();
            run.meters()
                    .counter(Names.of(Names.GAP_MILLIS, name))
                    .add(counts ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastScrapeNanos) : 0);
            if (!everFailed) {
                run.meters().example(Names.of(Names.FAILED_SCRAPES, name), Fetcher.why(e));
            }
            everFailed = true;
        }
        lastScrapeNanos = System.nanoTime();
    }

    public boolean has(Selector selector) {
        return found.contains(selector);
    }

    private void record(ScrapePair change, boolean counts) {
        for (Selector selector : selectors) {
            Optional<String> timer = selector.timerOn(change.now());
            if (timer.isPresent()) {
                recordTimer(selector, timer.get(), change);
            } else {
                double value = seriesValue(selector, change);
                gauge(Names.of(Names.SERIES, name, selector.name()), counts ? value : Double.NaN);
            }
            if (isOn(selector, change.now())) {
                found.add(selector);
            }
        }
        if (counts) {
            everRead = true;
            Resource.readAll(change).forEach((resource, value) -> gauge(resource.measure(name), value));
            if (ExporterSeries.isExporter(change.now())) {
                gauge(Names.of(Names.EXPORTER, name), 1);
            }
        }
    }

    private void recordTimer(Selector selector, String timer, ScrapePair change) {
        double calls = increase(selector, timer + "_count", change);
        double time = increase(selector, timer + "_sum", change);
        if (Double.isFinite(calls + time)) {
            run.meters()
                    .counter(Names.of(Names.TIMER_CALLS, name, selector.name()))
                    .add(Math.round(calls));
            run.meters()
                    .counter(Names.of(Names.TIMER_MICROS, name, selector.name()))
                    .add(Math.round(time * (timer.endsWith("_seconds") ? 1e6 : 1e3)));
        }
    }

    private double seriesValue(Selector selector, ScrapePair change) {
        if (selector.isDistributionOn(change.now())) {
            return increase(selector, selector.metric() + "_sum", change)
                    / increase(selector, selector.metric() + "_count", change);
        }
        String series = selector.seriesOn(change.now());
        return change.now().isCounter(series)
                ? increase(selector, series, change) / change.seconds()
                : selector.sum(change.now(), series);
    }

    /**
     * A counter appears on its first use, so one that was never there stood at zero. One that went missing did not: an
     * exporter leaves out the series of a system that it cannot reach.
     */
    private double increase(Selector selector, String counter, ScrapePair change) {
        double now = selector.sum(change.now(), counter);
        return Double.isNaN(now) || has(selector)
                ? change.increase(page -> selector.sum(page, counter))
                : change.increase(page -> MetricsPage.either(selector.sum(page, counter), 0));
    }

    private static boolean isOn(Selector selector, MetricsPage page) {
        String series = selector.timerOn(page)
                .or(() -> Optional.of(selector.metric()).filter(metric -> selector.isDistributionOn(page)))
                .map(whole -> whole + "_count")
                .orElseGet(() -> selector.seriesOn(page));
        return Double.isFinite(selector.sum(page, series));
    }

    private void gauge(String measure, double value) {
        if (Double.isFinite(value)) {
            run.meters().gauge(measure, value);
        }
    }
}
