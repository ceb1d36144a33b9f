package dev.proofload.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BreakpointSearchTest {
    @Property(seed = "41")
    void endsSoonWithinFivePercentOfTheTrueLimit(
            @ForAll @IntRange(max = 20_000) int limit, @ForAll @IntRange(min = 1, max = 20_000) int ceiling) {
        BreakpointSearch search = new BreakpointSearch(ceiling);
        List<Integer> tried = new ArrayList<>();
        for (OptionalInt users = search.next(); users.isPresent(); users = search.next()) {
            tried.add(users.getAsInt());
            search.found(users.getAsInt(), users.getAsInt() <= limit);
        }

        int best = tried.stream()
                .filter(users -> users <= limit)
                .max(Integer::compare)
                .orElse(0);
        assertThat(tried).doesNotHaveDuplicates().hasSizeLessThan(23).allMatch(users -> users <= ceiling);
        assertThat((double) best).isGreaterThanOrEqualTo(Math.min(limit, ceiling) * 0.95);
    }
}
