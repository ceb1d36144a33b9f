package dev.proofload.load;

import java.util.List;

/** Hands out turns in proportion to weights, spread evenly. For any thread. */
public final class WeightedOrder {
    private final List<Integer> weights;
    private final long[] owed;
    private final long total;

    public WeightedOrder(List<Integer> weights) {
        this.weights = List.copyOf(weights);
        this.owed = new long[weights.size()];
        this.total = weights.stream().mapToLong(Integer::longValue).sum();
    }

    /** The index of the weight whose turn it is. */
    public synchronized int next() {
        int turn = 0;
        for (int i = 0; i < owed.length; i++) {
            owed[i] += weights.get(i);
            turn = owed[i] > owed[turn] ? i : turn;
        }
        owed[turn] -= total;
        return turn;
    }
}
