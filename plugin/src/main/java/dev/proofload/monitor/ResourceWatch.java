package dev.proofload.monitor;

import dev.proofload.concurrent.Daemons;
import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.monitor.resources.ScrapeTarget;
import dev.proofload.monitor.resources.Selector;
import dev.proofload.results.Finding;
import dev.proofload.run.LoadContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Scrapes the monitored endpoints from before the load until after it, each on a thread of its own. */
public final class ResourceWatch implements AutoCloseable {
    private static final int MOST_TARGETS = 20;
    /** A reading tells of the time before it, so it is taken late in the second whose interval it joins. */
    private static final long INTO_THE_SECOND_MILLIS = 800;

    private final LoadContext run;
    private final List<Selector> selectors;
    private final List<ScrapeTarget> targets = new ArrayList<>();
    private final ScheduledExecutorService threads;
    private volatile boolean ended;

    private ResourceWatch(LoadContext run, List<URI> urls, List<Selector> selectors, Fetcher fetcher) {
        this.run = run;
        this.selectors = selectors;
        threads = Executors.newScheduledThreadPool(urls.size(), Daemons.named("monitor"));
        for (URI url : urls) {
            String name = run.secrets().mask(nameOf(url, urls));
            targets.add(new ScrapeTarget(run, fetcher, url, name, targets.size() + 1, selectors));
        }
    }

    public static void start(LoadContext run, Settings settings, Fetcher fetcher) {
        List<URI> urls = settings.get(MonitorFields.TARGETS).stream().distinct().toList();
        List<Selector> selectors = settings.get(MonitorFields.SERIES);
        long periodMillis = settings.get(MonitorFields.INTERVAL).toMillis();
        if (urls.size() > MOST_TARGETS) {
            throw new BadInputException(
                    "Parameter monitor: found " + urls.size() + " URLs, expected at most " + MOST_TARGETS + ".");
        }
        if (urls.isEmpty()) {
            return;
        }
        ResourceWatch watch =
                run.resource(ResourceWatch.class, "", () -> new ResourceWatch(run, urls, selectors, fetcher));
        run.describe(
                MonitorFields.TARGETS.key(), urls.stream().map(URI::toString).collect(Collectors.joining(",")));
        watch.scrapeAll(false);
        watch.targets.forEach(target -> watch.scrapeLater(target, periodMillis));
        run.onEnd(LoadContext.Stage.FINAL_CHECKS, watch::finish);
    }

    @Override
    public void close() {
        ended = true;
        threads.shutdownNow();
    }

    /** The host and port, with as much more as tells it from the others. */
    private static String nameOf(URI url, List<URI> all) {
        boolean alone = all.stream()
                        .filter(other -> other.getAuthority().equals(url.getAuthority()))
                        .count()
                == 1;
        return alone ? url.getAuthority() : StringUtils.substringAfter(url.toString(), "//");
    }

    /** A slow answer skips a turn, and is never followed by a burst. */
    private void scrapeLater(ScrapeTarget target, long periodMillis) {
        long delay = periodMillis - Math.floorMod(System.currentTimeMillis() - INTO_THE_SECOND_MILLIS, periodMillis);
        Runnable turn = () -> {
            if (!ended) {
                target.scrape(false);
                scrapeLater(target, periodMillis);
            }
        };
        var unused = threads.schedule(turn, delay, TimeUnit.MILLISECONDS);
    }

    private void scrapeAll(boolean last) {
        CompletableFuture.allOf(targets.stream()
                        .map(target -> CompletableFuture.runAsync(() -> target.scrape(last), threads))
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, ScrapeTarget.TIMEOUT.toSeconds() * 3, TimeUnit.SECONDS)
                .join();
    }

    private void finish() {
        ended = true;
        scrapeAll(true);
        for (Selector selector : selectors) {
            if (targets.stream().noneMatch(target -> target.has(selector))) {
                run.report(Finding.note(
                        "series-not-found",
                        "No monitored endpoint gave \"" + selector.name() + "\". Check monitorSeries against the names"
                                + " and labels on the endpoint's page."));
            }
        }
    }
}
