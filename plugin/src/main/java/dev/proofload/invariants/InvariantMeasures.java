package dev.proofload.invariants;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.InvariantFigure;
import dev.proofload.invariants.check.Story;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.results.Example;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.stores.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.function.Failable;

/**
 * One invariant among a run's measures. Outcomes are counted twice: as they come, for whoever watches the run, and again
 * by the check, which also sees the operations that never ended.
 */
record InvariantMeasures(String name, Measures measures) {
    static final String FIRST_WORD = "invariants";
    static final String OPERATIONS = "operations";
    static final String RESENT = "resent";

    private static final String EXPORTED = FIRST_WORD + ".";
    private static final String INTERNAL = Measures.INTERNAL + EXPORTED;
    private static final String DECLARED = INTERNAL + "declared";
    private static final String CHECKED = "checked";

    /** What a run's measures say of an invariant before anything has happened to it. */
    record Declaration(String name, String kind, List<InvariantFigure> figures, List<InvariantFigure> unasked) {
        static String measureOf(InvariantRule rule) {
            String name = MeasureName.tagged(
                    tagged(DECLARED, rule.name()), "kind", rule.kind().toString());
            name = MeasureName.tagged(name, "min", String.valueOf(rule.min().isPresent()));
            return MeasureName.tagged(name, "conserved", String.valueOf(rule.conserved()));
        }

        static List<Declaration> among(Collection<String> measureNames) {
            return measureNames.stream()
                    .map(MeasureName::parse)
                    .filter(measure -> measure.base().equals(DECLARED))
                    .map(Declaration::of)
                    .toList();
        }

        private static Declaration of(MeasureName measure) {
            List<InvariantFigure> unasked = new ArrayList<>();
            if (!Boolean.parseBoolean(measure.tag("min"))) {
                unasked.add(InvariantFigure.BELOW_MIN);
            }
            if (!Boolean.parseBoolean(measure.tag("conserved"))) {
                unasked.add(InvariantFigure.SUM_DRIFT);
            }
            String kind = measure.tag("kind");
            return new Declaration(measure.tag("invariant"), kind, InvariantFigure.of(kind), unasked);
        }
    }

    /** The name of a count or a figure as Prometheus gets it. */
    static String exported(Object what, String invariant) {
        return tagged(EXPORTED + what, invariant);
    }

    void put(CheckedInvariant checked) {
        measures.count(Declaration.measureOf(checked.rule()), 0);
        measures.count(exported(CHECKED, name), checked.checked());
        for (Outcome outcome : Outcome.values()) {
            measures.count(internal(outcome), checked.outcomes().of(outcome));
        }
        measures.count(internal(RESENT), checked.outcomes().resent());
        checked.figures().forEach((figure, value) -> {
            if (figure.isAmount()) {
                measures.read(exported(figure, name), Gauge.of(value.doubleValue()));
            } else {
                measures.count(exported(figure, name), value.longValue());
            }
        });
        checked.doubts().forEach(doubt -> measures.illustrate(internal("doubt"), new Example(0, doubt)));
        for (int number = 0; number < checked.stories().size(); number++) {
            Story story = checked.stories().get(number);
            // An example is short, so each operation gets its own.
            putPart(number, 0, story, story.withOperations(List.of()));
            for (int line = 0; line < story.operations().size(); line++) {
                putPart(number, line + 1, story, story.operations().get(line));
            }
        }
    }

    boolean isChecked() {
        return measures.counters().containsKey(exported(CHECKED, name));
    }

    long checked() {
        return measures.counter(exported(CHECKED, name));
    }

    /** Of an {@link Outcome}, or of {@link #RESENT}. */
    long count(Object what) {
        return measures.counter(isChecked() ? internal(what) : exported(what, name));
    }

    Optional<BigDecimal> figure(InvariantFigure figure) {
        String measure = exported(figure, name);
        return figure.isAmount()
                ? measures.gauge(measure)
                        .map(gauge -> BigDecimal.valueOf(gauge.sum()).stripTrailingZeros())
                        .map(amount -> amount.setScale(Math.max(0, amount.scale())))
                : Optional.ofNullable(measures.counters().get(measure)).map(BigDecimal::valueOf);
    }

    List<String> doubts() {
        return measures.examples(internal("doubt")).stream().map(Example::text).toList();
    }

    /** Of several runs' stories under one number, the earliest is told. */
    List<Story> stories() {
        List<Story> stories = new ArrayList<>();
        for (int number = 0; !measures.examples(part(number, 0)).isEmpty(); number++) {
            Example head = measures.examples(part(number, 0)).get(0);
            List<Story.Line> operations = new ArrayList<>();
            for (int line = 1; !measures.examples(part(number, line)).isEmpty(); line++) {
                measures.examples(part(number, line)).stream()
                        .filter(example -> example.atMillis() == head.atMillis())
                        .forEach(example -> operations.add(read(example, Story.Line.class)));
            }
            stories.add(read(head, Story.class).withOperations(operations));
        }
        return stories;
    }

    private void putPart(int number, int line, Story story, Object part) {
        String json = Failable.call(() -> StoredJson.MAPPER.writeValueAsString(part));
        measures.illustrate(part(number, line), new Example(story.atMillis(), json));
    }

    private static <T> T read(Example example, Class<T> type) {
        return Failable.call(() -> StoredJson.MAPPER.readValue(example.text(), type));
    }

    private String part(int story, int line) {
        return MeasureName.tagged(internal("story"), "part", story + "." + line);
    }

    private String internal(Object what) {
        return tagged(INTERNAL + what, name);
    }

    private static String tagged(String measure, String invariant) {
        return MeasureName.tagged(measure, "invariant", invariant);
    }
}
