package dev.proofload.invariants.check;

import dev.proofload.invariants.check.KnownWrites.Known;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.results.sections.Block.Tone;
import java.math.BigDecimal;
import java.util.stream.Collectors;

/** Counts a register's anomalies, and words the first few. For one thread. */
final class RegisterAnomalies {
    private final CheckContext context;
    private final RegisterWrites writes;

    RegisterAnomalies(CheckContext context, RegisterWrites writes) {
        this.context = context;
        this.writes = writes;
    }

    /** The read's own write is {@link DigestTable#NONE} for a value that the run did not write. */
    void stale(RecordedOperation read, KeyEffect found, int own, Known missed) {
        if (!count(InvariantFigure.STALE_READS, missed.write())) {
            return;
        }
        long older = own == DigestTable.NONE ? -1 : writes.operation(own);
        long newer = writes.operation(missed.write());
        StoryDraft story = context.story(InvariantFigure.STALE_READS, found.key());
        story.name(read.id(), Tone.BAD);
        story.name(newer, Tone.GOOD);
        story.name(missed.witness(), Tone.GOOD);
        if (older >= 0) {
            story.name(older, Tone.PLAIN);
        }
        story.tell(operations -> {
            RecordedOperation overlooked = operations.apply(newer);
            String value = written(overlooked, found.key());
            String source = older >= 0
                    ? ", which " + StoryWords.who(operations.apply(older)) + " had written"
                    : found.value() == null ? "" : ", which this run did not write there";
            long allowed = context.rule.staleAfter().toNanos();
            return opening(read, found) + source + ". But " + StoryWords.who(overlooked)
                    + (older >= 0 ? " later wrote " : " wrote ") + value + ", and that was "
                    + (missed.witness() == newer
                            ? "acknowledged "
                            : "read by " + StoryWords.who(operations.apply(missed.witness())) + " ")
                    + StoryWords.millis(read.began() - missed.since()) + " before this read began"
                    + (allowed == 0 ? "" : ", where staleAfter allows " + StoryWords.millis(allowed))
                    + ". The read had to find " + value + " or a newer value."
                    + (read.isFinalReading() ? " The write seems to be lost." : "")
                    + (older >= 0 && operations.apply(older).attempts() > 1
                            ? " The older write was sent more than once, so a late copy may have been applied again."
                            : "");
        });
    }

    void unwritten(RecordedOperation read, KeyEffect found, int write) {
        if (!count(InvariantFigure.UNWRITTEN_READS, write)) {
            return;
        }
        long writer = writes.operation(write);
        String why = writes.origin(write) == RegisterWrites.Origin.REFUSED
                ? " was refused, so no read may find it."
                : " began only " + StoryWords.millis(writes.began(write) - read.ended())
                        + " after this read had ended. If an earlier run left the same value there, write one that"
                        + " is new in each run, such as ${writeValue}.";
        StoryDraft story = context.story(InvariantFigure.UNWRITTEN_READS, found.key());
        story.name(read.id(), Tone.BAD);
        story.name(writer, Tone.DOUBTFUL);
        story.tell(operations -> opening(read, found) + ". The write of that value by "
                + StoryWords.who(operations.apply(writer)) + why);
    }

    /** Returns whether the anomaly is to be told. */
    private boolean count(InvariantFigure figure, int write) {
        context.count(figure, BigDecimal.ONE);
        context.blame(figure, context.histories().span(writes.engine(write), writes.began(write), writes.ended(write)));
        return context.wantsStory(figure);
    }

    private static String opening(RecordedOperation read, KeyEffect found) {
        return "Under " + StoryWords.key(found.key()) + ", " + StoryWords.who(read) + " found "
                + StoryWords.value(found.value());
    }

    private String written(RecordedOperation write, String key) {
        return write.effects().stream()
                .filter(effect -> effect.verb() == KeyEffect.Verb.WRITE
                        && context.isMine(effect.invariant())
                        && context.digests.ofKey(effect.key()).equals(context.digests.ofKey(key)))
                .map(effect -> StoryWords.value(effect.value()))
                .collect(Collectors.joining(" or "));
    }
}
