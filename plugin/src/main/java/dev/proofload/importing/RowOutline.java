package dev.proofload.importing;

import com.google.common.collect.Iterables;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Role;
import dev.proofload.results.measures.RunOutline;
import dev.proofload.results.measures.RunOutline.Node;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.ShownTraffic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Tells a result file's targets, and the order and nesting of its steps, from the first rows of a few threads. A file
 * says only how many samples each transaction had. For one thread.
 */
final class RowOutline {
    /** Later rows are not looked at for their address. */
    static final int ROWS_WITH_ADDRESS = 5000;

    private static final int MOST_THREADS = 40;
    private static final int MOST_ROWS = 2 * LabelCap.MOST_LABELS;
    private static final int DEEPEST = 20;
    private static final Pattern ADDRESS = Pattern.compile("(?m)^https?://\\S+");

    private final RunOutline outline = new RunOutline();
    private final Secrets secrets = new Secrets();
    private final Map<String, List<Row>> threads = new LinkedHashMap<>();
    private final Set<String> labels = new HashSet<>();
    private final Set<String> beforeTheirSteps = new HashSet<>();
    private final Set<String> nested = new HashSet<>();
    private long rows;
    private int rowsWanted;

    private record Row(Role role, String label, long start, long end, int steps, List<Row> children) {
        int samplers() {
            return role == Role.SAMPLER
                    ? 1
                    : children.stream().mapToInt(Row::samplers).sum();
        }

        /** A parent counts the samples directly in it, and any other transaction the samplers at any depth. */
        boolean lacksSteps() {
            return children.size() < steps && samplers() < steps;
        }

        boolean isSameStep(Node node) {
            return node.role() == role && node.name().equals(label);
        }
    }

    /** {@code label} is the one that the row is counted under. Most rows cost nothing, since their label is known not to be new. */
    void add(Sample sample, String label, boolean mayBeNew) {
        if (rows++ < ROWS_WITH_ADDRESS && !sample.request.isEmpty()) {
            Matcher address = ADDRESS.matcher(sample.request);
            if (address.find()) {
                outline.addTarget(ShownTraffic.server(address.group(), secrets));
            }
        }
        if (sample.stepsFollow) {
            beforeTheirSteps.add(label);
        }
        if (mayBeNew && threads.size() < MOST_THREADS && labels.add(label) && !threads.containsKey(sample.thread)) {
            threads.put(sample.thread, new ArrayList<>());
            rowsWanted += MOST_ROWS;
        }
        List<Row> followed = rowsWanted > 0 ? threads.get(sample.thread) : null;
        if (followed != null && followed.size() < MOST_ROWS && sample.role() != Role.BACKGROUND) {
            rowsWanted--;
            String count = StringUtils.substringBetween(sample.message, Role.TRANSACTION_MESSAGE + " : ", ",");
            long end = sample.endMillis() + Math.max(0, sample.idle);
            followed.add(new Row(
                    sample.role(), label, sample.startMillis, end, NumberUtils.toInt(count), new ArrayList<>()));
        }
    }

    RunOutline finish() {
        List<List<Row>> journeys = threads.values().stream().map(this::nest).toList();
        List<Node> steps = new ArrayList<>();
        journeys.forEach(journey -> merge(journey, steps, 0));
        // A thread's rows may begin or end in the middle of a transaction.
        steps.removeIf(step -> nested.contains(step.role() + step.name()));
        outline.addJourney(steps);
        return outline;
    }

    private List<Row> nest(List<Row> flat) {
        List<Row> top = new ArrayList<>();
        List<Row> open = new ArrayList<>();
        for (Row row : flat) {
            while (!open.isEmpty() && !awaits(open.get(open.size() - 1), row)) {
                open.remove(open.size() - 1);
            }
            List<Row> siblings =
                    open.isEmpty() ? top : open.get(open.size() - 1).children();
            if (row.role() == Role.TRANSACTION && !beforeTheirSteps.contains(row.label())) {
                while (!siblings.isEmpty() && held(row, siblings.get(siblings.size() - 1))) {
                    row.children().add(0, siblings.remove(siblings.size() - 1));
                }
            }
            siblings.add(row);
            if (row.role() == Role.TRANSACTION && row.children().isEmpty() && open.size() < DEEPEST) {
                open.add(row);
            }
        }
        return top;
    }

    /** Time stamps tie when samples are quick, and then the count decides. */
    private static boolean held(Row transaction, Row before) {
        return before.start() + 1 >= transaction.start()
                && (transaction.lacksSteps() || before.end() > transaction.start() + 1);
    }

    private static boolean awaits(Row parent, Row next) {
        return parent.children().size() < parent.steps() && next.start() <= parent.end() + 1;
    }

    /** A step that is new goes after the one that its thread ran before it. */
    private void merge(List<Row> rows, List<Node> into, int depth) {
        int at = -1;
        for (Row row : rows) {
            int known = Iterables.indexOf(into, row::isSameStep);
            if (known < 0) {
                known = at >= 0 ? at + 1 : into.size();
                into.add(known, new Node(row.role(), row.label(), List.of(), new ArrayList<>()));
            }
            at = known;
            if (depth > 0) {
                nested.add(row.role() + row.label());
            }
            if (depth < DEEPEST) {
                merge(row.children(), into.get(at).children(), depth + 1);
            }
        }
    }
}
