package dev.proofload.invariants.check;

import dev.proofload.invariants.history.StoredText.Digest;
import java.util.ArrayList;
import java.util.List;

/** Rows of longs, found by a digest, in a third of the memory that a HashMap of records would take. For one thread. */
final class DigestTable {
    static final int NONE = -1;

    private static final int PAGE_ROWS = 256;
    private static final int DIGEST_COLUMNS = 2;
    private static final int MOST_SLOTS = 1 << 30;

    private final int width;
    private final MemoryBudget budget;
    private final List<long[]> pages = new ArrayList<>();

    /** Each holds a row's number plus one, or 0. */
    private int[] slots = new int[16];

    private int rows;

    DigestTable(int columns, MemoryBudget budget) {
        width = columns + DIGEST_COLUMNS;
        this.budget = budget;
    }

    int find(Digest digest) {
        return slots[slot(digest.high(), digest.low())] - 1;
    }

    /** Adds a row of zeros for a digest that has none. */
    int add(Digest digest) {
        if (rows % PAGE_ROWS == 0) {
            budget.take((long) Long.BYTES * PAGE_ROWS * width);
            pages.add(new long[PAGE_ROWS * width]);
        }
        if (rows >= slots.length / 2) {
            grow();
        }
        int row = rows++;
        set(row, -2, digest.high());
        set(row, -1, digest.low());
        slots[slot(digest.high(), digest.low())] = row + 1;
        return row;
    }

    long get(int row, int column) {
        return pages.get(row / PAGE_ROWS)[place(row, column)];
    }

    void set(int row, int column, long value) {
        pages.get(row / PAGE_ROWS)[place(row, column)] = value;
    }

    private int place(int row, int column) {
        return row % PAGE_ROWS * width + DIGEST_COLUMNS + column;
    }

    private int slot(long high, long low) {
        int slot = (int) low & (slots.length - 1);
        while (slots[slot] != 0 && (get(slots[slot] - 1, -1) != low || get(slots[slot] - 1, -2) != high)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private void grow() {
        budget.take(slots.length == MOST_SLOTS ? Long.MAX_VALUE : (long) Integer.BYTES * slots.length);
        slots = new int[2 * slots.length];
        for (int row = 0; row < rows; row++) {
            slots[slot(get(row, -2), get(row, -1))] = row + 1;
        }
    }
}
