package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.recording.Journey.HttpCall;
import dev.proofload.vaadin.recording.Journey.Item;
import dev.proofload.vaadin.recording.Journey.ScreenStep;
import dev.proofload.vaadin.recording.Journey.Transaction;
import dev.proofload.vaadin.screen.Locator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Groups steps as a person would tell them: fields are filled in, and then something is done, which names the group. */
final class Transactions {
    private static final int LONGEST_SUBJECT = 40;
    /** A request that comes later than this after a step was not set off by it. */
    private static final long FOLLOWS_MILLIS = 500;

    private final List<Transaction> all = new ArrayList<>();
    private final Map<String, Integer> uses = new HashMap<>();
    private List<Item> open = new ArrayList<>();

    private Transactions() {}

    static List<Transaction> of(List<Draft> drafts) {
        Transactions transactions = new Transactions();
        for (int i = 0; i < drafts.size(); i++) {
            Draft draft = drafts.get(i);
            transactions.add(draft, i == drafts.size() - 1, i > 0 && isLoginPage(drafts.get(i - 1)));
        }
        return transactions.all;
    }

    private void add(Draft draft, boolean isLast, boolean endsLogin) {
        HttpCall call = draft.call;
        if (call != null) {
            boolean follows =
                    open.isEmpty() && !all.isEmpty() && draft.pauseMillis < FOLLOWS_MILLIS && !isLoginPage(draft);
            (follows ? all.get(all.size() - 1).items() : open).add(call.after(draft.pauseMillis));
            if (!follows && !isLoginPage(draft) && (open.size() == 1 || isLast)) {
                close("Request " + StringUtils.substringAfter(call.name(), " "));
            }
            return;
        }
        String subject = StringUtils.abbreviate(PlanText.plain(draft.subject), LONGEST_SUBJECT);
        String name =
                draft.action.id() + (subject.isEmpty() || draft.is(Action.LOG_IN) ? "" : " " + Locator.quote(subject));
        Step step = new Step(draft.action, draft.target, draft.value);
        open.add(new ScreenStep(
                name,
                endsLogin ? 0 : draft.pauseMillis,
                rendered(step),
                Optional.ofNullable(draft.check).map(Transactions::rendered)));
        if (draft.awaited != null) {
            open.add(new ScreenStep("wait after " + name, 0, rendered(draft.awaited), Optional.empty()));
        }
        boolean fillsIn = draft.is(
                Action.TYPE,
                Action.CHOOSE,
                Action.CHOOSE_CONTAINING,
                Action.CHOOSE_NTH,
                Action.UNCHOOSE,
                Action.CHECK,
                Action.UNCHECK,
                Action.SET_PROPERTY,
                Action.SCROLL_TO);
        if (!fillsIn || isLast) {
            close(endsLogin ? "Log in" : title(draft, subject));
        }
    }

    private static boolean isLoginPage(Draft draft) {
        return draft.call != null && draft.call.status() == 0;
    }

    private static String title(Draft draft, String subject) {
        String verb = StringUtils.capitalize(draft.action.id().replace('-', ' '));
        return switch (draft.action) {
            case CLICK, CLICK_UNCHECKED, CONTEXT_MENU -> subject.isEmpty() ? verb : StringUtils.capitalize(subject);
            case LOG_IN, LOG_OUT, SELECT_ROW, DESELECT_ROW -> verb;
            case OPEN, NAVIGATE -> "Open " + (subject.isEmpty() ? "start page" : subject);
            case SORT -> "Sort by " + PlanText.plain(draft.value);
            default ->
                subject.toLowerCase(Locale.ROOT).startsWith(draft.action.id())
                        ? StringUtils.capitalize(subject)
                        : (verb + " " + subject).strip();
        };
    }

    /** Two saves on different screens are different work, so each name is used once. */
    private void close(String name) {
        int use = uses.merge(name, 1, Integer::sum);
        all.add(new Transaction(use == 1 ? name : name + " " + use, open));
        open = new ArrayList<>();
    }

    private static Step rendered(Step step) {
        return new Step(step.action(), PlanText.render(step.target()), PlanText.render(step.value()));
    }
}
