package dev.proofload.monitor.profile;

import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.results.Finding;
import dev.proofload.results.Span;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.run.LoadContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Takes a run's profiles, and stores their top functions with its measures. A profile that fails is only a note. */
public final class Profiles {
    static final String TOP = "profile.top";
    static final Map<String, ToDoubleFunction<Costs.Row>> RANKINGS =
            Map.of("flat", Costs.Row::flatPercent, "cumulative", Costs.Row::cumulativePercent);

    /** The load may have gone on into an interval that has not been cut yet. */
    private static final long UNCUT_MILLIS = 1000;

    private Profiles() {}

    public static void start(LoadContext run, List<ProfileSource> sources, Fetcher fetcher, Path folder) {
        // An engine's intervals are on its controller's clock, and a profile is on this machine's.
        long ahead = run.recorder().now() - System.currentTimeMillis();
        AtomicReference<Span> measured = new AtomicReference<>(new Span(System.currentTimeMillis(), Long.MAX_VALUE));
        run.recorder().subscribe(interval -> {
            if (!interval.active().isEmpty()) {
                long until = interval.active().to() - ahead;
                measured.updateAndGet(
                        known -> new Span(interval.warmUp() ? until : known.from(), until + UNCUT_MILLIS));
            }
        });
        int number = 0;
        for (ProfileSource source : new LinkedHashSet<>(sources)) {
            Profiler profiler = profiler(source, run, fetcher, folder.resolve("profile-" + ++number));
            run.onEnd(LoadContext.Stage.CLOSE, profiler::close);
            try {
                profiler.start();
                run.onEnd(
                        LoadContext.Stage.FINAL_CHECKS,
                        () -> finish(run, source, profiler, Objects.requireNonNull(measured.get())));
            } catch (IOException e) {
                missing(run, source, Fetcher.why(e));
            }
        }
    }

    static String measure(String source, Costs.Kind kind, String ranking) {
        return MeasureName.tagged(
                MeasureName.tagged(MeasureName.tagged(TOP, "source", source), "kind", kind.key), "by", ranking);
    }

    private static Profiler profiler(ProfileSource source, LoadContext run, Fetcher fetcher, Path place) {
        if (source instanceof ProfileSource.Pprof pprof) {
            return new GoProfile(run, fetcher, pprof.base(), place);
        }
        if (source instanceof ProfileSource.Jvm jvm) {
            return new JvmRecording(jvm.pid(), run.id(), Path.of(place + ".jfr"));
        }
        return new JfrFile(((ProfileSource.Recording) source).file());
    }

    private static void finish(LoadContext run, ProfileSource source, Profiler profiler, Span measured) {
        try {
            Map<Costs.Kind, Costs> profile =
                    profiler.finish(new Span(measured.from(), Math.min(measured.to(), System.currentTimeMillis())));
            if (profile.values().stream()
                    .allMatch(costs -> costs.top(Costs.Row::flatPercent).isEmpty())) {
                missing(run, source, "it has no samples from the time of the measured load");
            }
            profile.forEach((kind, costs) -> RANKINGS.forEach((ranking, share) -> {
                String rows = costs.top(share).stream().map(Costs.Row::line).collect(Collectors.joining("\n"));
                if (!rows.isEmpty()) {
                    run.meters().example(measure(run.secrets().mask(source.name()), kind, ranking), rows);
                }
            }));
        } catch (IOException | RuntimeException | InternalError e) {
            // The JDK's reader throws an InternalError at some damaged recordings.
            missing(run, source, e instanceof IOException failure ? Fetcher.why(failure) : e.toString());
        }
    }

    private static void missing(LoadContext run, ProfileSource source, String why) {
        run.report(Finding.note(
                "profile-missing",
                "The report has no profile of " + source.name() + ": " + StringUtils.removeEnd(why, ".") + "."));
    }
}
