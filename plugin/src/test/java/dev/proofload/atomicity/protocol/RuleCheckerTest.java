package dev.proofload.atomicity.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.Runs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleCheckerTest {
    private static final Write WRITE = new Write("k1", "k1", "7", Map.of(), 1, 1, 0, 0, Outcome.ACKNOWLEDGED, "");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitThatAListingLacksBreaksTheRuleUnlessTheListingHasMorePages(boolean morePages) {
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        AnsweredAction commit = new AnsweredAction(
                CoordinatorAction.COMMIT, AnsweredAction.Phase.PREPARED, new Driver.Answer(true, "OK"), WRITE);

        Optional<String> complaint = new RuleChecker(run, List.of(Rule.COMMITS_AFTER_YES), Duration.ZERO)
                .complaint(commit, new EmptyListing(morePages));
        run.end();

        assertThat(complaint.isEmpty()).isEqualTo(morePages);
        assertThat(run.meters().counter(ProtocolSection.UNREADABLE).total()).isEqualTo(morePages ? 1 : 0);
    }

    private record EmptyListing(boolean morePages) implements Stores {
        @Override
        public List<String> names() {
            return List.of("store");
        }

        @Override
        public boolean canTrace(Write write, int participant) {
            return true;
        }

        @Override
        public int allowance() {
            return 1;
        }

        @Override
        public Stores.Round round(boolean afterLoad) {
            return writes -> List.of(List.of(new Reading(Presence.ABSENT, "", Time.REAL.now(), Time.REAL.now())));
        }

        @Override
        public Optional<Stores.Listing> listing(int participant) {
            return Optional.of(new Stores.Listing(0, false, morePages, false));
        }
    }
}
