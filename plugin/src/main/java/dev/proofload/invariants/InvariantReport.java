package dev.proofload.invariants;

import dev.proofload.invariants.InvariantMeasures.Declaration;
import dev.proofload.invariants.check.InvariantFigure;
import dev.proofload.invariants.check.Story;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.stores.Outcome;
import dev.proofload.verdict.Limit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the verdict says of one invariant. */
final class InvariantReport {
    private static final String CHECKED = "checked";

    private final Declaration declared;
    private final InvariantMeasures measures;
    private final List<Limit> limits;
    private final List<Story> stories;

    InvariantReport(Declaration declared, InvariantMeasures measures, List<Limit> limits) {
        this.declared = declared;
        this.measures = measures;
        this.limits = limits;
        stories = measures.stories();
    }

    static List<String> namesInLimits(Declaration declared) {
        return Stream.of(
                        List.of(InvariantMeasures.OPERATIONS),
                        List.of(Outcome.values()),
                        List.of(InvariantMeasures.RESENT, CHECKED),
                        declared.figures())
                .flatMap(List::stream)
                .map(Object::toString)
                .toList();
    }

    String name() {
        return declared.name();
    }

    List<Story> stories() {
        return stories;
    }

    /** Those that were measured. */
    Map<String, Number> numbers() {
        Map<String, Number> numbers = new LinkedHashMap<>();
        numbers.put(
                InvariantMeasures.OPERATIONS,
                Stream.of(Outcome.values()).mapToLong(measures::count).sum());
        Stream.of(Outcome.values()).forEach(outcome -> numbers.put(outcome.toString(), measures.count(outcome)));
        numbers.put(InvariantMeasures.RESENT, measures.count(InvariantMeasures.RESENT));
        numbers.put(CHECKED, measures.checked());
        declared.figures()
                .forEach(figure -> measures.figure(figure).ifPresent(value -> numbers.put(figure.toString(), value)));
        return numbers;
    }

    Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("kind", declared.kind());
        Map<String, Number> numbers = numbers();
        namesInLimits(declared).forEach(name -> figures.put(name, numbers.getOrDefault(name, Double.NaN)));
        figures.put("stories", stories.stream().map(StoryForms::inSummary).toList());
        return figures;
    }

    String state() {
        if (!measures.isChecked()) {
            return "not checked";
        }
        return !broken().isEmpty() ? "broken" : doubts().isEmpty() ? "held" : "not proved";
    }

    List<Object> row() {
        String noun = declared.figures().isEmpty()
                ? "item"
                : switch (declared.figures().get(0).kind()) {
                    case COUNTER -> "key";
                    case UNIQUE -> "claim";
                    case REGISTER -> "read";
                };
        String anomalies =
                broken().stream().map(InvariantFigure::anomaly).distinct().collect(Collectors.joining(", "));
        return List.of(
                name(),
                declared.kind(),
                measures.count(Outcome.ACKNOWLEDGED),
                measures.count(Outcome.REFUSED),
                measures.count(Outcome.UNKNOWN),
                Numbers.counted(measures.checked(), noun),
                state() + (anomalies.isEmpty() ? "" : ": " + anomalies));
    }

    /** Only the first story comes with its operations, so that the console stays short. */
    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        boolean toldInFull = false;
        for (InvariantFigure figure : broken()) {
            if (figure == InvariantFigure.OFF) {
                continue;
            }
            List<Limit> own = limitsOn(figure);
            String what = "The invariant \"" + name() + "\" is broken: " + found(figure) + ".";
            Optional<Story> story =
                    stories.stream().filter(one -> one.figure() == figure).findFirst();
            String told = story.map(first -> "\n" + StoryForms.sentences(first)).orElse("");
            if (!own.isEmpty() && own.stream().allMatch(this::holds)) {
                findings.add(Finding.note(
                        "invariant-allowed", what + " The limit \"" + own.get(0).text() + "\" allows that." + told));
            } else {
                String operations =
                        toldInFull ? "" : story.map(StoryForms::operations).orElse("");
                findings.add(Finding.fail("invariant-broken", what + told + operations));
                toldInFull = true;
            }
        }
        if (!doubts().isEmpty()) {
            findings.add(Finding.inconclusive(
                    "invariant-unchecked",
                    "The invariant \"" + name() + "\" could not be checked in full. " + String.join(" ", doubts())));
        }
        return findings;
    }

    private List<String> doubts() {
        if (declared.figures().isEmpty()) {
            return List.of("Its kind, " + declared.kind() + ", needs a newer Proofload.");
        }
        return measures.isChecked()
                ? measures.doubts()
                : List.of(
                        "The run ended before its history was checked. proofload report FOLDER checks what it holds.");
    }

    private List<InvariantFigure> broken() {
        return declared.figures().stream()
                .filter(figure ->
                        measures.figure(figure).orElse(BigDecimal.ZERO).signum() > 0)
                .toList();
    }

    private String found(InvariantFigure figure) {
        String checked = Numbers.format((double) measures.checked());
        return switch (figure) {
            case KEYS_WRONG, OFF ->
                amount(InvariantFigure.KEYS_WRONG) + " of " + Numbers.counted(measures.checked(), "key")
                        + " ended at an impossible value, off by " + amount(InvariantFigure.OFF) + " in all";
            case BELOW_MIN -> amount(figure) + " of " + Numbers.counted(measures.checked(), "key") + " ended below min";
            case SUM_DRIFT -> "the sum over its keys is off by " + amount(figure);
            case DUPLICATE_CLAIMS -> amount(figure) + " of " + checked + " claims repeated an earlier one";
            case STALE_READS ->
                amount(figure) + " of " + Numbers.counted(measures.checked(), "read") + " found a stale value";
            case UNWRITTEN_READS ->
                amount(figure) + " of " + Numbers.counted(measures.checked(), "read")
                        + " found a value that had not been written";
        };
    }

    private String amount(InvariantFigure figure) {
        BigDecimal value = measures.figure(figure).orElse(BigDecimal.ZERO);
        return figure.isAmount() ? value.toPlainString() : Numbers.format(value.doubleValue());
    }

    /** The limits on any figure of the same anomaly, which take the place of "none is allowed". */
    private List<Limit> limitsOn(InvariantFigure figure) {
        return limits.stream()
                .filter(limit -> figureOf(limit)
                        .filter(limited -> limited.anomaly().equals(figure.anomaly()))
                        .isPresent())
                .toList();
    }

    private boolean holds(Limit limit) {
        return figureOf(limit)
                .flatMap(measures::figure)
                .filter(value -> limit.holdsFor(value.doubleValue()))
                .isPresent();
    }

    private Optional<InvariantFigure> figureOf(Limit limit) {
        return declared.figures().stream()
                .filter(figure -> limit.metric().equals(InvariantsSection.metric(name(), figure)))
                .findFirst();
    }
}
