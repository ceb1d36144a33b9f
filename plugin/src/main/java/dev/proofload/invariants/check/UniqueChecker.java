package dev.proofload.invariants.check;

import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import dev.proofload.results.sections.Block.Tone;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;

/** No two acknowledged operations claim the same value under one key. It needs no clock. */
final class UniqueChecker implements InvariantChecker {
    private static final int LATEST_CLAIMANT = 0;

    private final CheckContext context;
    private final DigestTable claims;
    private final Set<Integer> told = new HashSet<>();

    UniqueChecker(CheckContext context) {
        this.context = context;
        claims = new DigestTable(1, context.budget);
    }

    @Override
    public void ended(RecordedOperation operation) {
        for (KeyEffect claim : operation.found()) {
            String value = claim.value();
            if (value != null && context.isMine(claim.invariant())) {
                Digest digest = context.digests.ofValue(context.digests.ofKey(claim.key()), value);
                int row = claims.find(digest);
                if (row == DigestTable.NONE) {
                    row = claims.add(digest);
                } else if (claims.get(row, LATEST_CLAIMANT) != operation.id()) {
                    duplicate(claim, operation, row);
                }
                claims.set(row, LATEST_CLAIMANT, operation.id());
                context.checked++;
            }
        }
    }

    @Override
    public boolean conclude() {
        if (context.checked == 0) {
            context.doubts.add("No acknowledged operation claimed a value. Check where the step takes its claim from.");
        } else {
            context.measured(InvariantFigure.DUPLICATE_CLAIMS);
        }
        return true;
    }

    private void duplicate(KeyEffect claim, RecordedOperation second, int row) {
        context.count(InvariantFigure.DUPLICATE_CLAIMS, BigDecimal.ONE);
        context.blame(InvariantFigure.DUPLICATE_CLAIMS, context.span(second));
        if (!context.wantsStory(InvariantFigure.DUPLICATE_CLAIMS) || !told.add(row)) {
            return;
        }
        long earlier = claims.get(row, LATEST_CLAIMANT);
        StoryDraft story = context.story(InvariantFigure.DUPLICATE_CLAIMS, claim.key());
        story.name(second.id(), Tone.BAD);
        story.name(earlier, Tone.BAD);
        story.tell(operations -> {
            RecordedOperation first = operations.apply(earlier);
            return "the value " + StoryWords.value(claim.value())
                    + (claim.key().isEmpty() ? "" : " of " + StoryWords.key(claim.key()))
                    + " may be claimed once, but both " + StoryWords.who(first) + " and " + StoryWords.who(second)
                    + " were acknowledged with it." + timing(first, second);
        });
    }

    private static String timing(RecordedOperation first, RecordedOperation second) {
        if (first.engine() != second.engine()) {
            return "";
        }
        return second.began() > first.ended()
                ? " The second began " + StoryWords.millis(second.began() - first.ended())
                        + " after the first had ended."
                : " The two overlapped, so look for a race between finding the value free and taking it.";
    }
}
