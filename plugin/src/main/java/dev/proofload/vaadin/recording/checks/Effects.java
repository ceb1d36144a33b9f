package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.checks.Wildcards;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.StableText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the changes between two screens, outside grids, that will also come for another user on another day. */
final class Effects {
    private final Wording wording;
    private final Locators locators;
    private final Snapshot before;
    private final Snapshot after;

    /** A check, and whether a later screen would still pass it. */
    record Effect(Step check, Predicate<Snapshot> lasts) {
        static Effect lasting(Step check) {
            return new Effect(check, later -> true);
        }
    }

    Effects(Snapshot before, Snapshot after, Locators locators, Wording wording) {
        this.wording = wording;
        this.locators = locators;
        this.before = before;
        this.after = after;
    }

    /**
     * One of each kind, the most telling first. A text or value that the user did not enter may be the recorded account's
     * or that day's data, so it counts only when nothing else shows that the step worked.
     *
     * @param known the checks on notifications, which lead
     * @param rows the checks on grids
     */
    List<Effect> all(Draft cause, List<Step> known, List<Step> rows) {
        // What follows from a row taken by position is that row's data, which may be another's next time.
        boolean followsData =
                cause.target.contains("nth=") || cause.is(Action.CHOOSE_NTH, Action.SCROLL_TO, Action.SORT);
        List<Effect> moves = Stream.of(shown(true, true), shown(false, true), route())
                .flatMap(Optional::stream)
                .toList();
        List<Effect> all = new ArrayList<>(known.stream().map(Effect::lasting).toList());
        all.addAll(moves);
        rows.forEach(check -> all.add(Effect.lasting(check)));
        List<String> entered = wording.entered();
        entered.stream()
                .flatMap(text -> newValue(cause, text::equals).stream())
                .findFirst()
                .ifPresent(all::add);
        if (!followsData) {
            newText(text -> entered.stream()
                            .filter(wording.stable()::wasTyped)
                            .anyMatch(typed -> hasWords(text, typed)))
                    .or(() -> all.isEmpty() ? newText(text -> true) : Optional.empty())
                    .ifPresent(all::add);
        }
        if (moves.isEmpty() && (!followsData || all.isEmpty())) {
            shown(true, false)
                    .or(() -> shown(false, false))
                    .or(() -> cleared(cause))
                    .ifPresent(all::add);
        }
        if (all.isEmpty()) {
            complaint()
                    .or(this::enabled)
                    .or(() -> followsData || cause.target.contains("row ")
                            ? Optional.empty()
                            : newValue(cause, wording.stable()::is).or(this::textGone))
                    .ifPresent(all::add);
        }
        return all;
    }

    private Optional<Effect> route() {
        return after.route()
                .filter(route -> !after.route().equals(before.route()))
                .map(route -> new Effect(
                        new Step(Action.EXPECT_ROUTE, "", wording.routePattern(route)),
                        later -> later.route().equals(after.route())));
    }

    private Optional<Effect> shown(boolean came, boolean dialogs) {
        Snapshot with = came ? after : before;
        Snapshot without = came ? before : after;

        return with.landmarks().stream()
                .filter(landmark -> landmark.startsWith(Kind.DIALOG.word()) == dialogs
                        && !without.landmarks().contains(landmark))
                .filter(landmark -> came || isAbsent(landmark, without))
                .findFirst()
                .map(landmark -> new Effect(
                        new Step(came ? Action.EXPECT : Action.EXPECT_ABSENT, landmark, ""),
                        later -> later.landmarks().contains(landmark) == came));
    }

    /** A locator with a part of a name, or with none, also finds others of its kind, and any finds those in rows. */
    private boolean isAbsent(String landmark, Snapshot from) {
        String kind = StringUtils.substringBefore(landmark, " ");
        return (landmark.startsWith(kind + " \"")
                        || from.landmarks().stream().noneMatch(other -> other.startsWith(kind)))
                && locators.find(Locator.parse(landmark, variable -> null)).isEmpty();
    }

    /** The step's own field proves nothing. */
    private Optional<Effect> newValue(Draft cause, Predicate<String> wanted) {
        return after.values().entrySet().stream()
                .filter(field -> wanted.test(field.getValue())
                        && !field.getKey().equals(cause.node)
                        && !field.getValue().equals(before.values().get(field.getKey())))
                .flatMap(field -> value(field).stream())
                .findFirst();
    }

    private Optional<Effect> cleared(Draft cause) {
        return after.values().entrySet().stream()
                .filter(field -> cause.is(Action.CLICK, Action.PRESS)
                        && field.getValue().isEmpty()
                        && wording.stable().wasTyped(before.values().getOrDefault(field.getKey(), "")))
                .flatMap(field -> value(field).stream())
                .findFirst();
    }

    private Optional<Effect> value(Map.Entry<Node, String> field) {
        return locators.of(field.getKey())
                .filter(found -> !Locators.countsPlaces(found))
                .map(locator -> new Effect(
                        new Step(Action.EXPECT_VALUE, wording.locator(locator), wording.shown(field.getValue())),
                        later -> field.getValue().equals(later.values().get(field.getKey()))));
    }

    /** A text that repeats what the user entered is the best; otherwise the first. */
    private Optional<Effect> newText(Predicate<String> wanted) {
        List<String> entered = wording.entered();
        return after.texts().stream()
                .filter(text -> !before.texts().contains(text))
                .map(wording.stable()::pattern)
                .filter(pattern -> pattern.length() > 1 && StableText.hasLetter(pattern) && wanted.test(pattern))
                .filter(pattern -> before.texts().stream().noneMatch(Wildcards.whole(pattern)))
                .min(Comparator.comparing(pattern -> entered.stream().noneMatch(pattern::contains)))
                .map(pattern -> new Effect(
                        new Step(Action.EXPECT_EXACT_TEXT, "", wording.shown(pattern)),
                        later -> later.texts().stream().anyMatch(Wildcards.whole(pattern))));
    }

    private Optional<Effect> textGone() {
        return before.texts().stream()
                .filter(text ->
                        wording.stable().is(text) && wording.stable().part(text).equals(text))
                .filter(text -> !Filter.containing(text).accepts(after.text()))
                .map(text -> new Filter(Locator.Criterion.TEXT, "", false, wording.shown(text)))
                .findFirst()
                .map(filter -> new Effect(
                        new Step(Action.EXPECT_ABSENT, filter.toString(), ""),
                        later -> later.text().equals(after.text())));
    }

    /** What a field says against its value. */
    private Optional<Effect> complaint() {
        return after.values().keySet().stream()
                .filter(field -> field.flag("invalid"))
                .map(field -> Filter.containing(wording.stable().part(field.setting("errorMessage"))))
                .filter(message -> !message.accepts(before.text()) && message.accepts(after.text()))
                .findFirst()
                .map(message -> new Effect(
                        new Step(Action.EXPECT_TEXT, "", wording.shown(message.value())),
                        later -> message.accepts(later.text())));
    }

    private Optional<Effect> enabled() {
        return after.landmarks().stream()
                .filter(landmark -> before.landmarks().contains(landmark)
                        && before.disabled().contains(landmark)
                                != after.disabled().contains(landmark))
                .findFirst()
                .map(landmark -> new Effect(
                        new Step(
                                Action.EXPECT,
                                landmark + " enabled=" + !after.disabled().contains(landmark),
                                ""),
                        later -> later.disabled().equals(after.disabled())));
    }

    private static boolean hasWords(String text, String words) {
        return (" " + text.replaceAll("\\p{Punct}", " ") + " ")
                .contains(" " + words.replaceAll("\\p{Punct}", " ") + " ");
    }
}
