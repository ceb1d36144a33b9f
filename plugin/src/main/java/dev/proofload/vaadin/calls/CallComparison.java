package dev.proofload.vaadin.calls;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds a replay's calls against a recording's, in order. */
public final class CallComparison {
    private final List<ServerCall> recorded;
    private final List<ServerCall> replayed;
    private final int same;

    public CallComparison(List<ServerCall> recorded, List<ServerCall> replayed) {
        this.recorded = withWholeTexts(recorded);
        this.replayed = withWholeTexts(replayed);
        int at = 0;
        while (at < Math.min(this.recorded.size(), this.replayed.size())
                && this.recorded.get(at).accepts(this.replayed.get(at))) {
            at++;
        }
        same = at;
    }

    /** How many calls agree before the first that does not. */
    public int same() {
        return same;
    }

    /** Whether the replay made no call that the recording lacks, though it may have ended early. */
    public boolean agreesSoFar() {
        // A recording may end while the page after a logout is still loading.
        return same == replayed.size()
                || (same == recorded.size()
                        && replayed.subList(same, replayed.size()).stream().allMatch(ServerCall::loadsPage));
    }

    /** The first step that differs, with both calls. */
    public Optional<String> difference() {
        if (same == recorded.size() && agreesSoFar()) {
            return Optional.empty();
        }
        boolean wasRecorded = same < recorded.size();
        return Optional.of("The first step that differs is " + step() + "."
                + "\n  Recorded: "
                + (wasRecorded
                        ? recorded.get(same).text() + " (" + recorded.get(same).place() + ")"
                        : "nothing more")
                + "\n  Replayed: "
                + (same < replayed.size() ? replayed.get(same).text() : "nothing more"));
    }

    /** A call that the browser sent together with the last one that agrees belongs to that one's step. */
    private String step() {
        boolean continues = same > 0
                && same < recorded.size()
                && recorded.get(same).message() == recorded.get(same - 1).message();
        if (continues) {
            return replayed.get(same - 1).place();
        }
        if (same < replayed.size()) {
            return replayed.get(same).place();
        }
        return same == 0
                ? "the first"
                : "the one after " + replayed.get(same - 1).place();
    }

    /** Of the texts that a field sends one after the other, only the last counts. */
    private static List<ServerCall> withWholeTexts(List<ServerCall> calls) {
        List<ServerCall> kept = new ArrayList<>();
        for (ServerCall call : calls) {
            int last = kept.size() - 1;
            if (last >= 0 && call.typedInto() != 0 && kept.get(last).typedInto() == call.typedInto()) {
                kept.remove(last);
            }
            kept.add(call);
        }
        return kept;
    }
}
