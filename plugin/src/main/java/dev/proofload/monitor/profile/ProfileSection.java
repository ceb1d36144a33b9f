package dev.proofload.monitor.profile;

import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The {@code profiles} section: each source's top functions by CPU and by allocation, flat and cumulative. */
public final class ProfileSection implements Section {
    @Override
    public Set<String> claims() {
        return Set.of("profile");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures measures = aggregate.whole().tally().measures();
        List<String> sources = measures.names(Profiles.TOP).stream()
                .map(name -> MeasureName.parse(name).tag("source"))
                .distinct()
                .toList();
        if (sources.isEmpty()) {
            return Optional.empty();
        }
        List<Block> tables = new ArrayList<>();
        List<Map<String, Object>> profiles = new ArrayList<>();
        for (String source : sources) {
            Map<String, Object> profile = new LinkedHashMap<>(Map.of("source", source));
            for (Costs.Kind kind : Costs.Kind.values()) {
                Map<String, List<Costs.Row>> rankings = new LinkedHashMap<>();
                for (String ranking : List.of("flat", "cumulative")) {
                    measures.examples(Profiles.measure(source, kind, ranking)).stream()
                            .findFirst()
                            .ifPresent(stored -> rankings.put(
                                    ranking,
                                    stored.text().lines().map(Costs.Row::of).toList()));
                }
                rankings.forEach((ranking, rows) -> tables.add(
                        table(kind.title + " of " + source + ": the top functions by " + ranking + " share", rows)));
                if (!rankings.isEmpty()) {
                    profile.put(kind.key, rankings);
                }
            }
            profiles.add(profile);
        }
        return Optional.of(new SectionReport(
                "profiles", "Profiles", "", Map.of("sources", profiles), Map.of(), List.of(), List.of(), tables));
    }

    private static Block table(String title, List<Costs.Row> rows) {
        return new Block.Table(
                title,
                List.of("Function", "Flat (%)", "Cumulative (%)"),
                rows.stream()
                        .map(row -> List.<Object>of(row.function(), row.flatPercent(), row.cumulativePercent()))
                        .toList());
    }
}
