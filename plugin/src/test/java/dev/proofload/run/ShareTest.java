package dev.proofload.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.stores.IdGenerator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ShareTest {
    @Property(seed = "1", tries = 200)
    void everyUserIsOnExactlyOneEngine(
            @ForAll @IntRange(min = 1, max = 9) int engines, @ForAll @IntRange(max = 40) int users) {
        List<Integer> numbers = shares(engines)
                .flatMap(share -> IntStream.range(0, share.of(users)).mapToObj(share::number))
                .sorted()
                .toList();

        assertThat(numbers).isEqualTo(IntStream.range(0, users).boxed().toList());
    }

    @Property(seed = "1", tries = 200)
    void everyTurnIsTakenOnceAndInOrderByTheEngineThatHasItsUser(
            @ForAll @IntRange(min = 1, max = 9) int engines,
            @ForAll @IntRange(min = 1, max = 20) int users,
            @ForAll @IntRange(max = 200) int turns) {
        List<Long> taken = shares(engines)
                .flatMap(share -> {
                    List<Long> own = LongStream.range(0, share.turnsOf(turns, users))
                            .mapToObj(position -> share.turn(position, users))
                            .toList();
                    assertThat(own).isSorted().allMatch(turn -> turn % users % engines == share.index());
                    return own.stream();
                })
                .sorted()
                .toList();

        assertThat(taken).isEqualTo(LongStream.range(0, turns).boxed().toList());
    }

    /** Their starts are random, so only the remainder can show that they never meet. */
    @Property(seed = "1", tries = 50)
    void enginesMakeIdsFromSeparateClasses(@ForAll @IntRange(min = 2, max = 9) int engines) {
        List<List<Long>> remainders = shares(engines)
                .map(IdGenerator::new)
                .map(generator -> Stream.generate(
                                () -> Long.parseLong(generator.next(IdGenerator.Format.INT)) % engines)
                        .limit(20)
                        .distinct()
                        .toList())
                .toList();

        assertThat(remainders).doesNotHaveDuplicates().allMatch(own -> own.size() == 1);
    }

    private static Stream<Share> shares(int engines) {
        return IntStream.range(0, engines).mapToObj(index -> new Share(index, engines));
    }
}
