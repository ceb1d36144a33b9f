package dev.proofload.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class WeightedOrderTest {
    @Property(seed = "8")
    void everyRoundHoldsEachWeightExactly(@ForAll @Size(min = 1, max = 6) List<@IntRange(max = 70) Integer> weights) {
        WeightedOrder turns = new WeightedOrder(weights);
        int round = weights.stream().mapToInt(Integer::intValue).sum();

        List<Integer> taken = Stream.generate(turns::next).limit(2L * round).toList();

        for (int i = 0; i < weights.size(); i++) {
            assertThat(Collections.frequency(taken.subList(round, 2 * round), i))
                    .isEqualTo(weights.get(i));
        }
    }

    @Test
    void aShortRunAlreadyHasTheMix() {
        WeightedOrder turns = new WeightedOrder(List.of(70, 20, 10));

        assertThat(Stream.generate(turns::next).limit(10)).containsExactlyInAnyOrder(0, 0, 0, 0, 0, 0, 0, 1, 1, 2);
    }
}
