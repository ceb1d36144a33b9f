package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a locator means on the current screen. Looking for a row may fetch pages of its grid. */
public final class Finder {
    private final Supplier<Ui> ui;
    private final @Nullable Tab tab;
    private final RandomGenerator random;
    private Runnable afterScrolling = () -> {};

    public Finder(Tab tab, RandomGenerator random) {
        this(tab::ui, tab, random);
    }

    private Finder(Supplier<Ui> ui, @Nullable Tab tab, RandomGenerator random) {
        this.ui = ui;
        this.tab = tab;
        this.random = random;
    }

    /** A finder that sends nothing, and so knows only the rows that are loaded. */
    public static Finder amongLoaded(Ui ui) {
        return new Finder(() -> ui, null, new SplittableRandom(0));
    }

    /** Runs whenever looking for a row has left other rows loaded. */
    public void afterScrolling(Runnable listener) {
        afterScrolling = listener;
    }

    /** All that are shown and match. Where some lie under a dialog and some do not, only the latter count. */
    public List<Node> all(Locator locator) {
        return search(locator, node -> true).shown();
    }

    /** The one match, which may lie under a dialog. {@code suits} settles a tie, as between a heading and a link. */
    public Node one(Locator locator, Predicate<Node> suits) {
        Search search = search(locator, suits);
        List<Node> shown = search.shown();
        if (shown.size() == 1) {
            return shown.get(0);
        }
        if (shown.size() > 1) {
            throw new VaadinFailure(
                    FailureKind.AMBIGUOUS,
                    shown.size() + " components match: " + Outline.list(shown)
                            + ". Name a dialog or row around the one you mean, or add nth=1");
        }
        if (!search.matches().isEmpty() && search.matches().stream().noneMatch(Visibility::isShown)) {
            throw new VaadinFailure(
                    FailureKind.HIDDEN, Outline.describe(search.matches().get(0)) + " is hidden");
        }
        if (search.part().isAdded()) {
            throw AddedRows.notFound(search.part());
        }
        List<Node> around = new ArrayList<>();
        search.scopes().forEach(scope -> collect(scope, true, Visibility::isShown, around));
        throw new VaadinFailure(
                FailureKind.NO_MATCH, "nothing matches " + search.part() + Nearest.to(search.part(), around));
    }

    /** As {@link #all} for what is not a row, but also what lies under a dialog, and nothing in a grid or notification. */
    public List<Node> counted(Locator locator) {
        return search(locator.withoutPosition(), node -> true).matches().stream()
                .filter(node -> Visibility.isShown(node)
                        && node.closest(above -> Kind.NOTIFICATION.includes(above) || Kind.GRID.includes(above))
                                == null)
                .toList();
    }

    /** The grids in which a locator that ends with a row would look. */
    public List<Node> gridsOf(Locator rows) {
        List<Part> around = rows.parts().subList(0, rows.parts().size() - 1);
        return gridsIn(around.isEmpty() ? List.of(ui.get().tree().root()) : all(new Locator(around)));
    }

    /** The one match, which a person could act on now. */
    public Node usable(Locator locator, Predicate<Node> suits) {
        return requireUsable(one(locator, suits));
    }

    public Node requireUsable(Node node) {
        Node cover = new Visibility(ui.get().tree().root()).cover(node);
        if (cover != null) {
            throw new VaadinFailure(
                    FailureKind.COVERED, Outline.describe(node) + " is covered by " + Outline.describe(cover));
        }
        if (Visibility.isDisabled(node)) {
            throw new VaadinFailure(FailureKind.DISABLED, Outline.describe(node) + " is disabled");
        }
        return node;
    }

    /** The outcome for the last part, or for the first that found nothing. */
    private record Search(Part part, List<Node> scopes, List<Node> matches, List<Node> shown) {}

    private Search search(Locator locator, Predicate<Node> suits) {
        List<Node> scopes = List.of(ui.get().tree().root());
        for (int i = 0; ; i++) {
            Part part = locator.parts().get(i);
            boolean last = i == locator.parts().size() - 1;
            Search search = part.kind() == Kind.ROW
                    ? searchRows(part, scopes)
                    : searchNodes(part, scopes, last ? suits : node -> true);
            if (last || search.shown().isEmpty()) {
                return search;
            }
            scopes = search.shown();
        }
    }

    private Search searchNodes(Part part, List<Node> scopes, Predicate<Node> suits) {
        List<Node> matches = matches(part, scopes, false);
        if (matches.isEmpty()) {
            matches = matches(part, scopes, true); // Drawing the rows of grids costs, so it comes second.
        }
        List<Node> shown = prefer(inFront(matches), suits);
        if (part.position() != null) {
            int index = part.position().among(shown.size(), random);
            shown = index < 0 ? List.of() : List.of(shown.get(index));
        }
        return new Search(part, scopes, matches, shown);
    }

    private List<Node> gridsIn(List<Node> scopes) {
        List<Node> grids = new ArrayList<>();
        for (Node scope : scopes) {
            grids.addAll(Kind.GRID.includes(scope) ? List.of(scope) : scope.descendants(Kind.GRID::includes));
        }
        return inFront(grids.stream().distinct().toList());
    }

    private Search searchRows(Part part, List<Node> scopes) {
        List<Node> grids = gridsIn(scopes);
        if (grids.size() > 1 && part.position() != null) {
            throw new VaadinFailure(
                    FailureKind.AMBIGUOUS,
                    grids.size() + " grids have rows: " + Outline.list(grids) + ". Name one, as in grid nth=1 >> row");
        }
        List<Node> rows = new ArrayList<>();
        for (Node grid : grids) {
            if (tab == null || part.isAdded()) {
                rows.addAll(loadedRows(part, grid));
                continue;
            }
            Pager pager = new Pager(tab, grid, null);
            int top = topOf(grid);
            Predicate<JsonNode> test = matchesRow(part, grid);
            Position position = part.position();
            Stream<JsonNode> found = position == null
                    ? pager.firstPageWith(test).stream()
                    : Stream.ofNullable(
                            part.filters().isEmpty() ? pager.at(position, random) : pager.at(position, test, random));
            found.map(new Grid(grid)::row).forEach(rows::add);
            if (topOf(grid) != top) {
                afterScrolling.run();
            }
        }
        return new Search(part, scopes, rows, rows);
    }

    /** The columns are read again only when a page that was fetched meanwhile has changed the tree. */
    private Predicate<JsonNode> matchesRow(Part part, Node grid) {
        Map<Integer, Grid> byVersion = new HashMap<>();
        return data -> {
            int version = ui.get().tree().version();
            if (!byVersion.containsKey(version)) {
                byVersion.clear();
            }
            Grid drawn = byVersion.computeIfAbsent(version, absent -> new Grid(grid));
            for (Filter filter : part.filters()) {
                boolean ofACell = filter.key() == Locator.Criterion.NAME || filter.key() == Locator.Criterion.COLUMN;
                if (ofACell && !drawn.mayHaveCell(data, filter::accepts)) {
                    return false;
                }
            }
            return matches(part, drawn.row(data));
        };
    }

    private static int topOf(Node grid) {
        return grid.items().loaded().isEmpty() ? -1 : grid.items().loaded().firstKey();
    }

    private static List<Node> loadedRows(Part part, Node grid) {
        AddedRows.update(grid);
        Stream<Node> rows = new Grid(grid).loadedRows().stream().filter(row -> matches(part, row));
        if (part.position() == null) {
            return rows.toList();
        }
        if (part.position().number() < 0) {
            List<Node> all = rows.toList();
            int index = all.size() + part.position().number();
            return index >= 0 && grid.items().loaded().containsKey(grid.items().size() - 1)
                    ? List.of(all.get(index))
                    : List.of();
        }
        int above = part.filters().isEmpty() && !grid.items().loaded().isEmpty()
                ? grid.items().loaded().firstKey()
                : 0;
        return rows.skip(Math.max(0, part.position().number() - 1 - above))
                .limit(1)
                .toList();
    }

    private List<Node> inFront(List<Node> nodes) {
        List<Node> shown = new ArrayList<>(nodes);
        shown.removeIf(node -> !Visibility.isShown(node));
        if (shown.size() < 2) {
            return shown;
        }
        Visibility visibility = new Visibility(ui.get().tree().root());
        return prefer(shown, node -> visibility.cover(node) == null);
    }

    private static List<Node> prefer(List<Node> nodes, Predicate<Node> test) {
        List<Node> better =
                nodes.size() < 2 ? nodes : nodes.stream().filter(test).toList();
        return better.isEmpty() ? nodes : better;
    }

    private static List<Node> matches(Part part, List<Node> scopes, boolean withRows) {
        List<Node> all = new ArrayList<>();
        scopes.forEach(scope -> collect(scope, withRows, node -> matches(part, node), all));
        List<Node> found = all.size() < 2 ? all : all.stream().distinct().toList();
        if (part.kind() != null || found.size() < 2) {
            return found;
        }
        // Text matches every element around it too, and a caption the span inside its button and the link around it.
        if (part.filters().stream().allMatch(filter -> filter.key() == Locator.Criterion.TEXT)) {
            return without(found, (node, other) -> other.isWithin(node));
        }
        return without(
                found,
                (node, other) -> (Kind.of(node) == null && Kind.of(other) != null && node.isWithin(other))
                        || (Kind.LINK.includes(node) && Kind.BUTTON.includes(other) && other.isWithin(node)));
    }

    private static List<Node> without(List<Node> nodes, BiPredicate<Node, Node> yieldsTo) {
        return nodes.stream()
                .filter(node -> nodes.stream().noneMatch(other -> !other.equals(node) && yieldsTo.test(node, other)))
                .toList();
    }

    private static void collect(Node parent, boolean withRows, Predicate<Node> test, List<Node> found) {
        boolean asRows = withRows && Kind.GRID.includes(parent);
        for (Node child : asRows ? new Grid(parent).loadedRows() : Overlays.childrenOf(parent)) {
            if (!child.tag().isEmpty()) {
                if (test.test(child)) {
                    found.add(child);
                }
                collect(child, withRows, test, found);
            }
        }
    }

    /** Whether the node is of the part's kind and passes its filters. */
    public static boolean matches(Part part, Node node) {
        if (part.kind() != null && !part.kind().includes(node)) {
            return false;
        }
        for (Filter filter : part.filters()) {
            if (!passes(filter, node, part.kind() != null)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasCell(Node row, Filter filter) {
        for (Node cell : row.children()) {
            if (filter.accepts(Words.text(cell))) {
                return true;
            }
        }
        return false;
    }

    private static boolean passes(Filter filter, Node node, boolean kindGiven) {
        return switch (filter.key()) {
            case NAME -> {
                if (Kind.ROW.includes(node)) {
                    yield kindGiven && hasCell(node, filter);
                }
                boolean byText = !kindGiven && Kind.CELL.includes(node);
                yield filter.accepts(byText ? Words.ownText(node) : Words.name(node));
            }
            case COLUMN ->
                node.children().stream()
                        .anyMatch(cell ->
                                Words.name(cell).equalsIgnoreCase(filter.column()) && filter.accepts(Words.text(cell)));
            case LABEL -> filter.accepts(Words.label(node)) || filter.accepts(Words.hint(node));
            case PLACEHOLDER -> filter.accepts(Words.tidy(node.setting("placeholder")));
            case TEXT -> filter.accepts(Words.text(node));
            case ID -> filter.accepts(node.setting("id"));
            case ICON ->
                (kindGiven || node.children().isEmpty())
                        && Words.icons(node).stream().anyMatch(filter::accepts);
            case TAG -> filter.accepts(node.tag());
            case CLASS -> node.classes().stream().anyMatch(filter::accepts);
            case ENABLED -> filter.accepts(Boolean.toString(!Visibility.isDisabled(node)));
            case EDITING ->
                Kind.ROW.includes(node) && filter.accepts(Boolean.toString(node.hasAttribute(Grid.EDITING)));
            case SELECTED ->
                Kind.ROW.includes(node)
                        && filter.accepts(Boolean.toString(gridOf(node).items().isSelected(node.attribute(Grid.KEY))));
            case ADDED ->
                Kind.ROW.includes(node)
                        && AddedRows.keyOf(gridOf(node), Position.parse(filter.value()))
                                .equals(Optional.of(node.attribute(Grid.KEY)));
        };
    }

    private static Node gridOf(Node row) {
        return Objects.requireNonNull(row.parent());
    }
}
