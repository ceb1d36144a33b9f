package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Journey.HttpCall;
import dev.proofload.vaadin.recording.steps.Journey.Item;
import dev.proofload.vaadin.recording.steps.Journey.ScreenStep;
import dev.proofload.vaadin.recording.steps.Journey.Transaction;
import dev.proofload.vaadin.recording.steps.PlanText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Groups steps as a person would tell them: fields are filled in, and then something is done, which names the group. */
final class Transactions {
    /** A request that comes later than this after a step was not set off by it. */
    private static final long FOLLOWS_MILLIS = 500;

    private final List<List<Item>> groups = new ArrayList<>();
    private final List<Draft> endings = new ArrayList<>();
    private final Map<Draft, String> titles = new HashMap<>();
    private final Iterator<String> stepNames;
    private List<Item> open = new ArrayList<>();

    private Transactions(List<Draft> drafts) {
        stepNames = StepNames.distinct(
                        drafts.stream().filter(draft -> draft.call == null).toList(), StepNames::step)
                .iterator();
    }

    static List<Transaction> of(List<Draft> drafts) {
        Transactions all = new Transactions(drafts);
        for (int i = 0; i < drafts.size(); i++) {
            all.add(drafts.get(i), i == drafts.size() - 1, i > 0 && isLoginPage(drafts.get(i - 1)));
        }
        List<String> names = StepNames.distinct(all.endings, ending -> all.titles.getOrDefault(ending, ""));
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Transaction(names.get(i), all.groups.get(i)))
                .toList();
    }

    private void add(Draft draft, boolean isLast, boolean endsLogin) {
        HttpCall call = draft.call;
        if (call != null) {
            boolean follows =
                    open.isEmpty() && !groups.isEmpty() && draft.pauseMillis < FOLLOWS_MILLIS && !isLoginPage(draft);
            (follows ? groups.get(groups.size() - 1) : open).add(call.after(draft.pauseMillis));
            if (!follows && !isLoginPage(draft) && (open.size() == 1 || isLast)) {
                close(draft, "Request " + StringUtils.substringAfter(call.name(), " "));
            }
            return;
        }
        String name = stepNames.next();
        open.add(new ScreenStep(
                name,
                endsLogin ? 0 : draft.pauseMillis,
                rendered(new Step(draft.action, draft.target, draft.value)),
                draft.checks.stream().map(Transactions::rendered).toList(),
                Optional.ofNullable(draft.file)));
        List<Step> awaited = draft.awaited.stream().map(Transactions::rendered).toList();
        if (!awaited.isEmpty()) {
            open.add(new ScreenStep(
                    "wait after " + name, 0, awaited.get(0), awaited.subList(1, awaited.size()), Optional.empty()));
        }
        if (!draft.fillsIn() || isLast) {
            close(draft, endsLogin ? "Log in" : StepNames.transaction(draft));
        }
    }

    private static boolean isLoginPage(Draft draft) {
        return draft.call != null && draft.call.status() == 0;
    }

    private void close(Draft ending, String title) {
        endings.add(ending);
        titles.put(ending, title);
        groups.add(open);
        open = new ArrayList<>();
    }

    private static Step rendered(Step step) {
        return new Step(step.action(), PlanText.render(step.target()), PlanText.render(step.value()));
    }
}
