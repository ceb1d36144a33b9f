package dev.proofload.vaadin.screen;

import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.screen.Locator.Part;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Suggests what a locator or a label that matched nothing may have meant. */
public final class Nearest {
    private static final int SHOWN = 3;
    private static final int LONGEST_COMPARED = 80;
    private static final double SAME_KIND_BONUS = 0.25;
    private static final JaroWinklerSimilarity SIMILARITY = new JaroWinklerSimilarity();

    private Nearest() {}

    /** The end of a message that lists the labels most like the wanted one. */
    public static String among(String wanted, List<String> labels) {
        return sentence(labels, label -> similarity(wanted, label), Locator::quote);
    }

    static String to(Part part, List<Node> shown) {
        String wanted = part.filters().isEmpty() ? "" : part.filters().get(0).value();
        Kind kind = part.kind();
        List<Node> candidates = shown.stream()
                .filter(node -> kind == Kind.ROW ? Kind.ROW.includes(node) : Outline.isWorthALine(node))
                .filter(node -> kind == Kind.CELL || !Kind.CELL.includes(node))
                .toList();
        return sentence(
                candidates,
                node -> similarity(wanted, node) + (kind != null && kind.includes(node) ? SAME_KIND_BONUS : 0),
                Outline::describe);
    }

    private static <T> String sentence(List<T> candidates, Function<T, Double> score, Function<T, String> words) {
        record Scored<T>(T candidate, double score) {}
        String best = candidates.stream()
                .map(candidate -> new Scored<>(candidate, score.apply(candidate)))
                .sorted(Comparator.comparingDouble(scored -> -scored.score()))
                .map(scored -> words.apply(scored.candidate()))
                .distinct()
                .limit(SHOWN)
                .collect(Collectors.joining(", "));
        return best.isEmpty() ? "" : ". Nearest: " + best;
    }

    private static double similarity(String wanted, Node node) {
        if (Kind.ROW.includes(node)) {
            return node.children().stream()
                    .mapToDouble(cell -> similarity(wanted, Words.text(cell)))
                    .max()
                    .orElse(0);
        }
        return Math.max(similarity(wanted, Words.name(node)), similarity(wanted, node.setting("id")));
    }

    private static double similarity(String wanted, String text) {
        return wanted.isEmpty() ? 0 : SIMILARITY.apply(comparable(wanted), comparable(text));
    }

    private static String comparable(String text) {
        return StringUtils.left(text, LONGEST_COMPARED).toLowerCase(Locale.ROOT);
    }
}
