package dev.proofload.invariants.check;

import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.results.Span;
import dev.proofload.results.sections.Block.Tone;
import dev.proofload.stores.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The changes of one key that could explain a wrong final value. A sum cannot show which change went wrong, so these are
 * leads for a story, and no part of the verdict. For one thread.
 */
final class CounterSuspects {
    private static final Set<String> NEVER_SENT = Stream.of(ErrorKind.values())
            .filter(ErrorKind::isBeforeSending)
            .map(ErrorKind::toString)
            .collect(Collectors.toUnmodifiableSet());

    private final List<Lead> leads = new ArrayList<>(0);
    /** The first operation that found the target unavailable, or -1. */
    private long outage = -1;

    private long latest = -1;
    private long latestEnd;
    private Span ofLatest = Span.NONE;
    private Span ofAll = Span.NONE;
    private Span ofFirstResent = Span.NONE;

    /** In the order in which a story prefers them. */
    private enum Suspicion {
        RESENT("sent more than once may have been applied again (%s in the further copies)", 1),
        LOST("acknowledged before the target was first unavailable may have been lost, as in a crash (%s in all)", -1),
        OVERLAPPING("made at the same time as another may have been overwritten, as in a lost update (%s in all)", -1),
        REFUSED("that the target refused may have been applied all the same (%s in all)", 1);

        private final String text;

        /** How the key is then off, for a change above 0. */
        private final int direction;

        Suspicion(String text, int direction) {
            this.text = text;
            this.direction = direction;
        }
    }

    private static final class Lead {
        private final Suspicion suspicion;
        private final int direction;
        private final long other;
        /** The first such change, or the last of those that may have been lost. */
        private long shown;

        private long count;
        private BigDecimal sum = BigDecimal.ZERO;

        Lead(Suspicion suspicion, int direction, long shown, long other) {
            this.suspicion = suspicion;
            this.direction = direction;
            this.shown = shown;
            this.other = other;
        }
    }

    void add(RecordedOperation operation, Span span, BigDecimal change) {
        ofAll = ofAll.covering(span);
        boolean neverSent = operation.outcome() == Outcome.REFUSED && NEVER_SENT.contains(operation.answer());
        if (outage < 0 && (neverSent || saysUnavailable(operation))) {
            outage = operation.id();
        }
        if (operation.outcome() == Outcome.REFUSED) {
            if (!neverSent) {
                note(Suspicion.REFUSED, operation, change);
            }
            return;
        }
        if (operation.attempts() > 1) {
            note(Suspicion.RESENT, operation, change.multiply(BigDecimal.valueOf(operation.attempts() - 1L)));
            ofFirstResent = ofFirstResent.isEmpty() ? span : ofFirstResent;
        }
        if (operation.outcome() == Outcome.ACKNOWLEDGED) {
            if (outage < 0) {
                note(Suspicion.LOST, operation, change).shown = operation.id();
            }
            if (latest >= 0
                    && latest != operation.id()
                    && RecordedOperation.engineOf(latest) == operation.engine()
                    && operation.began() < latestEnd) {
                note(Suspicion.OVERLAPPING, operation, change);
            }
            latest = operation.id();
            latestEnd = operation.ended();
            ofLatest = span;
        }
    }

    /** The acknowledged change that ended last, or -1. */
    long latest() {
        return latest;
    }

    Span whenLatest() {
        return ofLatest;
    }

    /** When the key may have gone wrong: at the first change that was sent again, if that fits, or else at any. */
    Span when(BigDecimal excess) {
        return leads.stream().anyMatch(lead -> lead.suspicion == Suspicion.RESENT && lead.direction == excess.signum())
                ? ofFirstResent
                : ofAll;
    }

    /** Names the likeliest operations in the story, and returns the sentences that say why. */
    String tell(StoryDraft story, BigDecimal excess) {
        List<Lead> fitting = leads.stream()
                .filter(lead -> lead.direction == excess.signum())
                .filter(lead -> lead.suspicion != Suspicion.LOST
                        || (outage >= 0 && lead.sum.abs().compareTo(excess.abs()) >= 0))
                .sorted(Comparator.comparing(lead -> lead.suspicion))
                .toList();
        if (fitting.isEmpty()) {
            if (latest >= 0) {
                story.name(latest, Tone.PLAIN);
            }
            return " No change overlapped another or was sent again in a way that explains this. Look for changes"
                    + " that were lost or applied twice, and for another writer.";
        }
        Lead likeliest = fitting.get(0);
        story.name(likeliest.shown, Tone.DOUBTFUL);
        if (likeliest.suspicion == Suspicion.LOST) {
            story.name(outage, Tone.DOUBTFUL);
        }
        if (likeliest.suspicion == Suspicion.OVERLAPPING) {
            story.name(likeliest.other, Tone.DOUBTFUL);
        }
        String pointer = likeliest.suspicion == Suspicion.LOST ? ". The last is below." : ". The first is below.";
        StringBuilder told = new StringBuilder();
        for (Lead lead : fitting) {
            told.append(" The " + Numbers.counted(lead.count, "change") + " "
                    + lead.suspicion.text.formatted(StoryWords.amount(lead.sum))
                    + (lead.equals(likeliest) ? pointer : "."));
        }
        return told.toString();
    }

    /** A lost reply is no such sign, since the target may have gone on working. */
    private static boolean saysUnavailable(RecordedOperation operation) {
        return operation.outcome() == Outcome.UNKNOWN
                && ErrorKind.STATUS.isUnavailability(operation.answer(), "", List.of());
    }

    private Lead note(Suspicion suspicion, RecordedOperation operation, BigDecimal change) {
        int direction = suspicion.direction * change.signum();
        int at = 0;
        while (at < leads.size() && (leads.get(at).suspicion != suspicion || leads.get(at).direction != direction)) {
            at++;
        }
        if (at == leads.size()) {
            leads.add(new Lead(suspicion, direction, operation.id(), latest));
        }
        Lead lead = leads.get(at);
        lead.count++;
        lead.sum = lead.sum.add(change);
        return lead;
    }
}
