package dev.proofload.vaadin.browser;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A tab's back and forward list. Entries of one load of a page are reached without loading it again. For one thread. */
public final class History {
    private static final int KEPT = 50;

    private record Entry(URI url, int load) {}

    private final List<Entry> entries = new ArrayList<>();
    private int index = -1;
    private int loads;
    private boolean returning;

    /** Notes a page that has been loaded. A reload, or a return from another page, keeps its entry. */
    public void arrive(URI url) {
        if (index >= 0 && (returning || entries.get(index).url().equals(url))) {
            replace(url);
        } else {
            add(new Entry(url, ++loads));
        }
        returning = false;
    }

    public void push(URI url) {
        add(new Entry(url, index < 0 ? loads : entries.get(index).load()));
    }

    public void replace(URI url) {
        if (index >= 0) {
            entries.set(index, new Entry(url, entries.get(index).load()));
        }
    }

    /** The address that many entries ahead, or behind for a negative number; null past either end. */
    public @Nullable URI peek(int steps) {
        long at = (long) index + steps;
        return at < 0 || at >= entries.size() ? null : entries.get((int) at).url();
    }

    /** For an entry that exists. */
    public boolean isOfThisPage(int steps) {
        return entries.get(index + steps).load() == entries.get(index).load();
    }

    /** Moves to that entry, if it exists. One of another page is expected to {@link #arrive} next. */
    public void go(int steps) {
        if (peek(steps) != null) {
            returning = !isOfThisPage(steps);
            index += steps;
        }
    }

    /** The way to the nearest other entry that passes the test, backwards first; 0 when there is none. */
    public int stepsTo(Predicate<URI> test) {
        for (int distance = 1; distance < entries.size(); distance++) {
            for (int steps : new int[] {-distance, distance}) {
                URI url = peek(steps);
                if (url != null && test.test(url)) {
                    return steps;
                }
            }
        }
        return 0;
    }

    private void add(Entry entry) {
        entries.subList(index + 1, entries.size()).clear();
        entries.add(entry);
        if (entries.size() > KEPT) {
            entries.remove(0);
        }
        index = entries.size() - 1;
    }
}
