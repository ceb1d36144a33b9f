package dev.proofload.plan.importers.web;

import dev.proofload.plan.importers.NameWords;
import dev.proofload.plan.importers.SentValue;
import dev.proofload.plan.importers.SentValue.Place;
import dev.proofload.plan.importers.web.ReplyValue.Trait;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Judges whether an equal value in a reply is where a sent one came from. A long value speaks for itself. A short one,
 * such as 1, needs the names on both sides to agree.
 */
final class SourceChoice {
    /** Names of values that a server hands out to get them back. */
    private static final Pattern HANDED_BACK =
            Pattern.compile("version|revision|rev|etag|cursor|nonce|seq|sequence|token|hash|checksum|csrf|xsrf|ticket");

    /** From the best to the worst. */
    enum Match {
        /** The form's own field. */
        FIELD,
        SURE,
        /** An id that was just created, under another name. */
        LIKELY,
        /** The same, but so short that it may be chance. It is listed and not used. */
        POSSIBLE,
        NONE
    }

    private SourceChoice() {}

    /** The thing that the value would be the id of. */
    static String nounOf(SentValue sent) {
        return NameWords.noun(NameWords.noun(sent.name()).isEmpty() ? sent.owner() : sent.name());
    }

    /** A thing's other ids in the same reply. In a new database its id and its number are both 1, and later they differ. */
    static List<ReplyValue> equalByChance(ReplyValue chosen, List<ReplyValue> sources) {
        if (!chosen.is(Trait.ID) || chosen.is(Trait.IN_ADDRESS) || ValueShapes.isDistinctive(chosen.value())) {
            return List.of();
        }
        return sources.stream()
                .filter(other -> isOfSameThing(chosen, other) && !other.is(Trait.IN_ADDRESS))
                .filter(other -> !NameWords.last(other.name()).equals(NameWords.last(chosen.name())))
                .toList();
    }

    /** Whether it shows which of a thing's ids was sent: an address does for a path, and otherwise the name does. */
    static boolean settles(SentValue sent, ReplyValue chosen, ReplyValue other) {
        if (!isOfSameThing(chosen, other)) {
            return false;
        }
        return sent.place() == Place.PATH
                ? other.is(Trait.IN_ADDRESS)
                : !other.is(Trait.IN_ADDRESS) && NameWords.last(other.name()).equals(NameWords.last(sent.name()));
    }

    private static boolean isOfSameThing(ReplyValue chosen, ReplyValue other) {
        return other.is(Trait.ID)
                && other.step().equals(chosen.step())
                && other.noun().equals(chosen.noun());
    }

    /** @param typedBefore whether the journey sent it before any reply had it */
    static Match of(SentValue sent, ReplyValue found, boolean typedBefore) {
        boolean ownField = sent.isField() && sent.name().equals(found.name());
        if (ownField && (found.is(Trait.HIDDEN_FIELD) || (found.is(Trait.SHOWN_FIELD) && !typedBefore))) {
            return found.is(Trait.BY_POSITION) ? Match.SURE : Match.FIELD;
        }
        boolean distinctive = ValueShapes.isDistinctive(sent.value());
        if (typedBefore && (distinctive || !found.is(Trait.CREATED))) {
            return Match.NONE;
        }
        String word = sent.name().equalsIgnoreCase("If-Match") ? "etag" : NameWords.last(sent.name());
        boolean inPath = sent.place() == Place.PATH;
        boolean handedBack =
                !inPath && HANDED_BACK.matcher(word).matches() && word.equals(NameWords.last(found.name()));
        boolean secret = !inPath
                && sent.value().length() >= 4
                && Secrets.maySignifySecret(sent.name())
                && Secrets.maySignifySecret(found.name());
        boolean sameThing = (ownField && !NameWords.noun(sent.name()).isEmpty())
                || found.noun().equals(nounOf(sent));
        if (distinctive || handedBack || secret || (found.is(Trait.ID) && sameThing)) {
            return Match.SURE;
        }
        boolean asId = inPath
                ? ValueShapes.hasDigit(sent.value()) && !sent.name().matches("pages?|v|version")
                : NameWords.isId(sent.name());
        if (!asId || !found.is(Trait.CREATED) || !NameWords.noun(found.name()).isEmpty()) {
            return Match.NONE;
        }
        return sent.value().length() > 1
                        || (!inPath && NameWords.noun(sent.name()).isEmpty())
                ? Match.LIKELY
                : Match.POSSIBLE;
    }
}
