package dev.proofload.results.measures;

import dev.proofload.results.Printable;
import java.util.Comparator;
import org.apache.commons.lang3.StringUtils;

/**
 * What one failed sample sent and got back, already masked. Of two, the earlier sorts first and is the one kept.
 *
 * @param screen whether the reply is an outline of the user's screen
 */
public record FailedExchange(long atMillis, String request, String reply, boolean screen)
        implements Comparable<FailedExchange> {
    public static final int LONGEST = 4000;

    private static final Comparator<FailedExchange> EARLIEST_FIRST =
            Comparator.comparingLong(FailedExchange::atMillis).thenComparing(FailedExchange::toString);

    public FailedExchange {
        request = Printable.of(StringUtils.abbreviate(request.strip(), LONGEST));
        reply = Printable.of(StringUtils.abbreviate(reply.strip(), LONGEST));
    }

    @Override
    public int compareTo(FailedExchange other) {
        return EARLIEST_FIRST.compare(this, other);
    }
}
