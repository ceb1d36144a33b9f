package dev.proofload.invariants.check;

import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.results.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the checker of one invariant works with, and what it has found. For one thread. */
final class CheckContext {
    /** For each kind of anomaly. The figures count them all. */
    static final int MOST_STORIES = 3;

    final InvariantRule rule;
    final TextDigests digests;
    final MemoryBudget budget;
    final Map<InvariantFigure, BigDecimal> figures = new EnumMap<>(InvariantFigure.class);
    final List<StoryDraft> drafts = new ArrayList<>();
    final Set<String> doubts = new TreeSet<>();
    long checked;

    private final HistoryCheck.Blame blame;
    private final Histories histories;

    CheckContext(InvariantRule rule, Histories histories, MemoryBudget budget, HistoryCheck.Blame blame) {
        this.rule = rule;
        this.histories = histories;
        this.budget = budget;
        this.blame = blame;
        digests = new TextDigests(histories.run());
    }

    Histories histories() {
        return histories;
    }

    boolean isMine(String invariant) {
        return rule.name().equals(invariant);
    }

    void count(InvariantFigure figure, BigDecimal amount) {
        figures.merge(figure, amount, BigDecimal::add);
    }

    /** From here on, a figure that nothing was counted for is 0, and not unmeasured. */
    void measured(InvariantFigure... measured) {
        for (InvariantFigure figure : measured) {
            count(figure, BigDecimal.ZERO);
        }
    }

    /** Says when the write was made that an anomaly is about. */
    void blame(InvariantFigure figure, Span write) {
        if (!write.isEmpty()) {
            blame.accept(figure, write);
        }
    }

    Span span(RecordedOperation operation) {
        return histories.span(operation.engine(), operation.began(), operation.ended());
    }

    boolean wantsStory(InvariantFigure figure) {
        return drafts.stream().filter(draft -> draft.figure() == figure).count() < MOST_STORIES;
    }

    /** Its neighbours are operations on the key, or on any key when that is null. */
    StoryDraft story(InvariantFigure figure, @Nullable String key) {
        StoryDraft draft = new StoryDraft(this, figure, key);
        drafts.add(draft);
        return draft;
    }
}
