package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Items;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Scrolls through a grid's rows or a combo box's options, holding one page at a time. */
public final class Pager {
    public static final int MAX_SEARCHED = 10_000;

    private final Tab tab;
    private final Node node;
    private final @Nullable String filter;
    private final int pageSize;

    /** The filter is what was typed into a combo box; a grid has none. */
    public Pager(Tab tab, Node node, @Nullable String filter) {
        this.tab = tab;
        this.node = node;
        this.filter = filter;
        this.pageSize = node.pageSize();
    }

    public void fetchPageOf(int index) {
        tab.ui().requestItems(node, index / pageSize * pageSize, pageSize, filter);
        tab.settle();
    }

    /** The item at a position among all, or null when there are too few. */
    public @Nullable JsonNode at(Position position, RandomGenerator random) {
        if (node.items().hasBranches()) {
            return at(position, item -> true, random);
        }
        while (true) {
            int size = node.items().size();
            int index = position.among(size, random);
            JsonNode item = size == 0 ? null : get(index < 0 ? size - 1 : index);
            // Without a count query the size is a guess, which each fetch near the end corrects.
            if (node.items().size() == size || (item != null && index >= 0 && position.number() >= 0)) {
                return index < 0 ? null : item;
            }
        }
    }

    /** The item at a position among all that pass the test. */
    public @Nullable JsonNode at(Position position, Predicate<JsonNode> test, RandomGenerator random) {
        return tab.tally()
                .search(() -> Optional.ofNullable(find(position, test, random)))
                .orElse(null);
    }

    private @Nullable JsonNode find(Position position, Predicate<JsonNode> test, RandomGenerator random) {
        int enough = position.number() > 0 ? position.number() : Integer.MAX_VALUE;
        record Place(int index, int inBranch) {}
        List<Place> found = new ArrayList<>();
        for (int index = 0; index < node.items().size() && found.size() < enough; index++) {
            List<JsonNode> items = withBranch(search(index));
            for (int inBranch = 0; inBranch < items.size(); inBranch++) {
                if (test.test(items.get(inBranch))) {
                    found.add(new Place(index, inBranch));
                }
            }
        }
        int chosen = position.among(found.size(), random);
        if (chosen < 0) {
            return null;
        }
        List<JsonNode> items = withBranch(get(found.get(chosen).index()));
        return found.get(chosen).inBranch() < items.size()
                ? items.get(found.get(chosen).inBranch())
                : null;
    }

    /** The loaded items that pass the test. */
    public List<JsonNode> loaded(Predicate<JsonNode> test) {
        return node.items().shown().stream().filter(test).toList();
    }

    /** The items that pass the test among those loaded, or else on the first page from the top that has any. */
    public List<JsonNode> firstPageWith(Predicate<JsonNode> test) {
        return tab.tally().search(() -> {
            List<JsonNode> found = onThisPage(test);
            for (int index = 0; found.isEmpty() && index < node.items().size(); index += pageSize) {
                if (!node.items().loaded().containsKey(index)) {
                    search(index);
                    found = onThisPage(test);
                }
            }
            return found;
        });
    }

    /** The number of rows. A size of whole pages may be the server's guess, which only fetching the end settles. */
    public int count() {
        Items items = node.items();
        if (items.hasBranches()) {
            AtomicInteger count = new AtomicInteger();
            forEachRow(row -> count.incrementAndGet());
            return count.get();
        }
        andScrollBack(() -> {
            for (int size = -1; size != items.size() && items.size() > 0 && items.size() % pageSize == 0; ) {
                size = items.size();
                get(size - 1);
            }
        });
        return items.size();
    }

    /** Each row of a grid from the top, while it is loaded. */
    public void forEachRow(Consumer<Node> visitor) {
        andScrollBack(() -> {
            for (int index = 0; index < node.items().size(); index++) {
                for (JsonNode item : withBranch(search(index))) {
                    visitor.accept(new Grid(node).row(item));
                }
            }
        });
    }

    /** Or else the user's next step would pay for fetching its rows again. */
    private void andScrollBack(Runnable paging) {
        SortedMap<Integer, JsonNode> loaded = node.items().loaded();
        int first = loaded.isEmpty() ? 0 : loaded.firstKey();
        int pages = Math.max(1, (loaded.size() + pageSize - 1) / pageSize);
        int last = loaded.isEmpty() ? 0 : loaded.lastKey();
        paging.run();
        loaded = node.items().loaded();
        if (!loaded.isEmpty() && !(loaded.containsKey(first) && loaded.containsKey(last))) {
            tab.ui().requestItems(node, first, pages * pageSize, filter);
            tab.settle();
        }
    }

    private List<JsonNode> onThisPage(Predicate<JsonNode> test) {
        List<JsonNode> found = loaded(test);
        return found.isEmpty() && completeBranches() ? loaded(test) : found;
    }

    /** An item, and all that a tree grid of Vaadin 24 shows under it. */
    private List<JsonNode> withBranch(@Nullable JsonNode item) {
        completeBranches();
        return item == null ? List.of() : node.items().withBranch(item);
    }

    private boolean completeBranches() {
        boolean asked = tab.ui().requestChildren(node, MAX_SEARCHED);
        if (asked) {
            tab.settle();
        }
        return asked;
    }

    private @Nullable JsonNode search(int index) {
        if (index >= MAX_SEARCHED) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH,
                    "gave up after " + MAX_SEARCHED + " of " + node.items().size()
                            + " items; narrow them with the app's own filter first");
        }
        return get(index);
    }

    private @Nullable JsonNode get(int index) {
        if (!node.items().loaded().containsKey(index)) {
            fetchPageOf(index);
        }
        return node.items().loaded().get(index);
    }
}
