package dev.proofload.atomicity.check;

import java.util.Optional;
import java.util.Set;

/** Where in a run's writes a listing has its gaps, which tells a cap from loss. Give it the writes in order. */
final class Gaps {
    private static final Set<Long> PAGE_SIZES =
            Set.of(10L, 20L, 25L, 50L, 100L, 200L, 250L, 256L, 500L, 512L, 1024L, 2048L, 2500L, 4096L);
    private static final int FEWEST_FOR_A_PATTERN = 3;

    private long writes;
    private long missing;
    private long first;
    private long last;
    private int mostUsers;

    void add(Write write, boolean absent) {
        writes++;
        mostUsers = Math.max(mostUsers, write.users());
        if (absent) {
            first = missing++ == 0 ? writes : first;
            last = writes;
        }
    }

    /** Why an absence from this listing proves nothing; empty when it does. */
    Optional<String> signOfCap(Stores.Listing listing) {
        if (missing == 0) {
            return Optional.empty();
        } else if (listing.saysMore()) {
            return Optional.of("its reply tells of more entries than it holds");
        } else if (listing.declaredComplete() || listing.shrank()) {
            return Optional.empty();
        } else if (PAGE_SIZES.contains(listing.size()) || (listing.size() > 0 && listing.size() % 1000 == 0)) {
            return Optional.of("it has exactly " + listing.size() + " entries");
        }
        // Users who write at once reach the store in another order than their replies come.
        long reach = missing + Math.min(mostUsers, missing / 4);
        boolean atOneEnd = last <= reach || first > writes - reach;
        return missing >= FEWEST_FOR_A_PATTERN && atOneEnd
                ? Optional.of("it lacks only the " + (last <= reach ? "oldest" : "newest") + " writes")
                : Optional.empty();
    }
}
