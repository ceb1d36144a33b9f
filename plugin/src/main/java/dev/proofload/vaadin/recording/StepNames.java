package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.screen.Locator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Names steps and transactions. A name is a label in the results, so no two pieces of work may share one. */
final class StepNames {
    private static final int LONGEST_SUBJECT = 40;

    private StepNames() {}

    static String step(Draft draft) {
        String subject = brief(draft.subject);
        if (subject.isEmpty() || draft.is(Action.LOG_IN) || subject.equals(draft.action.id())) {
            return draft.action.id();
        }
        return draft.action.id() + " " + (draft.wordless ? subject : Locator.quote(subject));
    }

    /** For the transaction that the step ends. */
    static String transaction(Draft draft) {
        String subject = brief(draft.subject);
        String verb = StringUtils.capitalize(draft.action.id().replace('-', ' '));
        return switch (draft.action) {
            case CLICK, CLICK_UNCHECKED, CONTEXT_MENU ->
                draft.wordless || subject.isEmpty()
                        ? byEffect(draft).orElse(("Click " + subject).strip())
                        : StringUtils.capitalize(subject);
            case LOG_IN, LOG_OUT, SELECT_ROW, DESELECT_ROW -> verb;
            case OPEN, NAVIGATE -> "Open " + (subject.isEmpty() ? "start page" : subject);
            case SORT -> "Sort by " + PlanText.plain(draft.value);
            default ->
                subject.toLowerCase(Locale.ROOT).startsWith(draft.action.id())
                        ? StringUtils.capitalize(subject)
                        : (verb + " " + subject).strip();
        };
    }

    /** Where a name is used in several places, each use says where. What is still alike is numbered. */
    static List<String> distinct(List<Draft> drafts, Function<Draft, String> naming) {
        List<String> plain = drafts.stream().map(naming).toList();
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < drafts.size(); i++) {
            String own = plain.get(i);
            String place = brief(drafts.get(i).place);
            boolean elsewhere = IntStream.range(0, drafts.size())
                    .anyMatch(other -> plain.get(other).equals(own)
                            && !brief(drafts.get(other).place).equals(place));
            String placed = elsewhere && !place.isEmpty() && !own.contains(place) ? own + " in " + place : own;
            String name = placed;
            for (int use = 2; !taken.add(name); use++) {
                name = placed + " " + use;
            }
            names.add(name);
        }
        return names;
    }

    /** What an icon stands for is seen from what it did. */
    private static Optional<String> byEffect(Draft draft) {
        for (Step check : draft.checks) {
            String named = StringUtils.substringBetween(check.target(), "\"");
            if (check.action() == Action.EXPECT_ROW_GONE) {
                return Optional.of("Remove row");
            } else if (check.action() == Action.EXPECT_ROW_ADDED) {
                return Optional.of("Add row");
            } else if (check.action() == Action.EXPECT && check.target().startsWith("dialog") && named != null) {
                return Optional.of("Open " + brief(named));
            }
        }
        return Optional.empty();
    }

    private static String brief(String text) {
        return StringUtils.abbreviate(PlanText.plain(text), LONGEST_SUBJECT);
    }
}
