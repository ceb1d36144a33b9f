package dev.proofload.stores;

/**
 * A map from a text's 64-bit hash to a long, at 16 bytes a slot where a HashMap would take 70. Two of a million texts
 * share a hash once in 36 million runs. Not safe for several threads.
 */
public final class LongTable {
    private long[] keys = new long[16];
    private long[] values = new long[16];
    private int size;

    /** FNV-1a, then mixed, since ids that count up differ only in their last characters. */
    public static long hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int index = 0; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
        }
        hash = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        return hash ^ (hash >>> 33);
    }

    /** Zero when the key is absent. */
    public long get(long key) {
        return values[slot(key)];
    }

    /** The value must not be zero, which marks a free slot. */
    public void put(long key, long value) {
        int slot = slot(key);
        size += values[slot] == 0 ? 1 : 0;
        keys[slot] = key;
        values[slot] = value;
        if (size > keys.length / 4 * 3) {
            grow();
        }
    }

    public long bytes() {
        return 2L * Long.BYTES * keys.length;
    }

    private int slot(long key) {
        int slot = (int) key & (keys.length - 1);
        while (values[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        long[] oldValues = values;
        keys = new long[oldKeys.length * 2];
        values = new long[oldKeys.length * 2];
        size = 0;
        for (int slot = 0; slot < oldKeys.length; slot++) {
            if (oldValues[slot] != 0) {
                put(oldKeys[slot], oldValues[slot]);
            }
        }
    }
}
