package dev.proofload.monitor.resources;

import dev.proofload.monitor.Fetcher;
import dev.proofload.run.Meters;
import dev.proofload.run.Run;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns one endpoint's answers into measures. Scrapes take turns under its lock, which no user takes. */
final class Target {
    static final Duration TIMEOUT = Duration.ofSeconds(5);
    /** Processor time advances in ticks of 10 ms, so a rate over less than this is mostly rounding. */
    private static final double SHORTEST_SECONDS = 0.25;

    private final Run run;
    private final Fetcher fetcher;
    private final URI url;
    private final String name;
    private final int position;
    private final List<Selector> selectors;
    private final Set<Selector> found = ConcurrentHashMap.newKeySet();
    private @Nullable Page previous;
    private long previousNanos;
    private long lastScrapeNanos = System.nanoTime();
    private boolean wasLoaded;
    private boolean everRead;
    private boolean everFailed;

    Target(Run run, Fetcher fetcher, URI url, String name, int position, List<Selector> selectors) {
        this.position = position;
        this.run = run;
        this.fetcher = fetcher;
        this.url = url;
        this.name = name;
        this.selectors = selectors;
    }

    /** Resources count only under load. The last scrape stands in for a load too short to meet any other. */
    synchronized void scrape(boolean last) {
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
            Page page = new Page(new String(answer, StandardCharsets.UTF_8));
            if (page.isEmpty()) {
                throw new IOException("an answer with no metrics in Prometheus's text format");
            }
            double seconds = (nanos - previousNanos) / 1e9;
            if (previous != null) {
                record(new Change(previous, page, seconds < SHORTEST_SECONDS ? Double.NaN : seconds), counts);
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

    boolean has(Selector selector) {
        return found.contains(selector);
    }

    private void record(Change change, boolean counts) {
        for (Selector selector : selectors) {
            selector.timerOn(change.now())
                    .ifPresentOrElse(
                            timer -> recordTimer(selector, timer, change),
                            () -> recordSeries(selector, change, counts));
        }
        if (counts) {
            everRead = true;
            for (Resource resource : Resource.values()) {
                gauge(resource.measure(name), resource.read(change));
            }
        }
    }

    /** A timer appears on its first use, so one that was missing stood at zero. */
    private void recordTimer(Selector selector, String timer, Change change) {
        if (Double.isNaN(selector.sum(change.now(), timer + "_count"))) {
            return;
        }
        found.add(selector);
        double calls = change.increase(page -> Page.either(selector.sum(page, timer + "_count"), 0));
        double time = change.increase(page -> Page.either(selector.sum(page, timer + "_sum"), 0));
        if (Double.isFinite(calls + time)) {
            run.meters()
                    .counter(Names.of(Names.TIMER_CALLS, name, selector.name()))
                    .add(Math.round(calls));
            run.meters()
                    .counter(Names.of(Names.TIMER_MICROS, name, selector.name()))
                    .add(Math.round(time * (timer.endsWith("_seconds") ? 1e6 : 1e3)));
        }
    }

    private void recordSeries(Selector selector, Change change, boolean counts) {
        String series = selector.seriesOn(change.now());
        double value = selector.sum(change.now(), series);
        if (!Double.isFinite(value)) {
            return;
        }
        found.add(selector);
        if (counts) {
            // A counter appears on its first use, so one that was missing stood at zero.
            gauge(
                    Names.of(Names.SERIES, name, selector.name()),
                    change.now().isCounter(series)
                            ? change.perSecond(page -> Page.either(selector.sum(page, series), 0))
                            : value);
        }
    }

    private void gauge(String measure, double value) {
        if (Double.isFinite(value)) {
            run.meters().gauge(measure, value);
        }
    }
}
