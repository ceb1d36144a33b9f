package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Locator.Criterion;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the sturdiest locator that finds a component and nothing else: its words, then its id, its icon, and last its
 * position. It sends nothing, and is good until the screen changes.
 */
public final class Locators {
    /** Ids that a framework numbers, and random ones. */
    private static final Pattern GENERATED = Pattern.compile(".*(\\d\\d|[-_]\\d|\\d.*\\d).*");

    private static final String BROUGHT = "#brought";

    private final Finder finder;
    private final StableText stable;

    public Locators(Ui ui, StableText stable) {
        this.finder = Finder.amongLoaded(ui);
        this.stable = stable;
    }

    /** Nothing for a component that is not shown. */
    public Optional<Locator> of(Node node) {
        if (Kind.ROW.includes(node)) {
            return ofRow(node);
        }
        // What a row holds is always named with the row, since the other rows change.
        Node row = rowAround(node);
        List<Locator> scopes =
                row == null ? scopesOf(node) : ofRow(row).stream().toList();
        List<Part> parts = parts(node);
        List<Locator> candidates = new ArrayList<>();
        for (Part part : parts) {
            scopes.forEach(scope -> candidates.add(scope.then(part)));
        }
        return firstUnique(candidates, node)
                .or(() -> scopes.stream()
                        .flatMap(scope -> parts.stream().flatMap(part -> numbered(scope, part, node).stream()))
                        .findFirst());
    }

    /** Whether the locator depends on an order that a release or other data may change. */
    public static boolean countsPlaces(Locator locator) {
        return locator.parts().stream().anyMatch(part -> part.position() != null);
    }

    /** What comes before a row of this grid: nothing, unless a search would page through other grids too. */
    public Optional<Locator> aroundRows(Node grid) {
        return find(Locator.of(Kind.GRID)).equals(List.of(grid)) ? Optional.of(new Locator(List.of())) : of(grid);
    }

    /** Notes that the user's step with this number brought the component, which is then counted from the end. */
    public static void markBrought(Node node, int step) {
        node.assume(BROUGHT, IntNode.valueOf(step));
    }

    public List<Node> rows(Node grid) {
        return new Grid(grid).loadedRows();
    }

    public Optional<Node> row(Node grid, String key) {
        return rows(grid).stream()
                .filter(row -> row.attribute(Grid.KEY).equals(key))
                .findFirst();
    }

    /** The row that shows this component. A component in a cell has the column for its parent, not the row. */
    public @Nullable Node rowAround(Node node) {
        Node drawn = node.closest(Kind.ROW::includes);
        Node grid = node.closest(above -> !above.equals(node) && Kind.GRID.includes(above));
        if (drawn != null || grid == null) {
            return drawn;
        }
        return rows(grid).stream()
                .filter(row -> !row.descendants(node::equals).isEmpty())
                .findFirst()
                .orElse(null);
    }

    public List<Node> find(Locator locator) {
        try {
            return finder.all(locator);
        } catch (VaadinFailure ambiguous) {
            return List.of();
        }
    }

    /** The whole screen, and then each named container from the nearest outwards. */
    private List<Locator> scopesOf(Node node) {
        List<Locator> scopes = new ArrayList<>(List.of(new Locator(List.of())));
        for (Node above = node.parent(); above != null && above.parent() != null; above = above.parent()) {
            Node container = above;
            if (Kind.of(container) != null || hasOwnId(container)) {
                firstUnique(
                                parts(container).stream()
                                        .map(part -> new Locator(List.of(part)))
                                        .toList(),
                                container)
                        .ifPresent(scopes::add);
            }
        }
        return scopes;
    }

    /** What may tell the node apart, best first. */
    private List<Part> parts(Node node) {
        Kind kind = Kind.of(node);
        String name = Words.name(node);
        String stablePart = stable.part(name);
        List<Filter> filters = new ArrayList<>();
        if (stable.is(name)) {
            filters.add(Filter.name(name));
        }
        if (hasOwnId(node)) {
            filters.add(exactly(Criterion.ID, node.setting("id")));
        }
        if (!stablePart.isEmpty() && !stable.is(name)) {
            filters.add(Filter.containing(stablePart));
        }
        filters.add(exactly(Criterion.PLACEHOLDER, node.setting("placeholder")));
        Words.icons(node).forEach(icon -> filters.add(exactly(Criterion.ICON, icon)));
        if (kind == null
                && stable.is(Words.text(node))
                && stable.part(Words.text(node)).equals(Words.text(node))) {
            filters.add(exactly(Criterion.TEXT, Words.text(node)));
        }
        if (stable.isNumberedName(name)) {
            filters.add(Filter.name(name));
        }
        List<Part> parts = new ArrayList<>();
        for (Filter filter : filters) {
            if (!filter.value().isEmpty()) {
                parts.add(new Part(filter.key() == Criterion.ID ? null : kind, List.of(filter), null));
            }
        }
        parts.add(new Part(kind, kind == null ? List.of(exactly(Criterion.TAG, node.tag())) : List.of(), null));
        if (name.isEmpty()) {
            node.classes().stream()
                    .filter(each -> !GENERATED.matcher(each).matches())
                    .forEach(each -> parts.add(new Part(kind, List.of(exactly(Criterion.CLASS, each)), null)));
        }
        return parts;
    }

    private Optional<Locator> ofRow(Node row) {
        Node grid = Objects.requireNonNull(row.parent());
        return aroundRows(grid).flatMap(scope -> {
            List<Part> parts = RowParts.of(row, stable);
            Part typedOrAny = parts.stream()
                    .filter(part -> stable.wasTyped(part.filters().get(0).value()))
                    .findFirst()
                    .orElse(new Part(Kind.ROW, List.of(), null));
            return firstUnique(parts.stream().map(scope::then).toList(), row)
                    .or(() -> numbered(scope, typedOrAny, row));
        });
    }

    private Optional<Locator> firstUnique(List<Locator> candidates, Node node) {
        return candidates.stream()
                .filter(locator -> {
                    List<Node> found = find(locator);
                    return found.size() == 1 && same(found.get(0), node);
                })
                .findFirst();
    }

    private Optional<Locator> numbered(Locator scope, Part part, Node node) {
        List<Node> found = find(scope.then(part));
        int first = 1;
        if (Kind.ROW.includes(node) && part.filters().isEmpty()) {
            first += Objects.requireNonNull(node.parent()).items().loaded().firstKey();
        }
        for (int i = 0; i < found.size(); i++) {
            if (same(found.get(i), node)) {
                Position position = new Position(wasAppended(found, i) ? i - found.size() : first + i);
                return Optional.of(scope.then(new Part(part.kind(), part.filters(), position)));
            }
        }
        return Optional.empty();
    }

    /** However long the list is in a replay, what the user appended to it is at its end. */
    private static boolean wasAppended(List<Node> alike, int index) {
        List<Integer> steps =
                alike.stream().map(node -> node.property(BROUGHT).asInt()).toList();
        return !steps.subList(index, steps.size()).contains(0)
                && (index == steps.size() - 1
                        || (index > 0 && !steps.get(index - 1).equals(steps.get(index))));
    }

    /** Stand-ins are made anew for each search, so they are compared by their place. */
    private static boolean same(@Nullable Node one, @Nullable Node other) {
        if (one == null || other == null || one.id() >= 0 || other.id() >= 0) {
            return Objects.equals(one, other);
        }
        return same(one.parent(), other.parent()) && placeOf(one).equals(placeOf(other));
    }

    private static String placeOf(Node standIn) {
        Node parent = Objects.requireNonNull(standIn.parent());
        return Kind.ROW.includes(standIn)
                ? standIn.attribute(Grid.KEY)
                : parent.children().indexOf(standIn) + " " + standIn.tag() + " " + Words.text(standIn);
    }

    private static boolean hasOwnId(Node node) {
        String id = node.setting("id");
        return !id.isEmpty() && !GENERATED.matcher(id).matches();
    }

    private static Filter exactly(Criterion key, String value) {
        return new Filter(key, "", false, value);
    }
}
