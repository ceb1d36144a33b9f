package dev.proofload.vaadin;

import dev.proofload.results.Finding;
import dev.proofload.vaadin.browser.FirstVisits;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Http;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.StableText;
import dev.proofload.vaadin.screen.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One person using a Vaadin app. The caller waits until the next {@link BackgroundTask} is due and performs
 * it, in pauses and between steps. It is for one thread, and interrupting that ends a step.
 */
public final class VaadinUser implements AutoCloseable {
    private static final Set<FailureKind> WORTH_WAITING_OUT =
            EnumSet.of(FailureKind.EXPECTATION, FailureKind.NO_MATCH, FailureKind.HIDDEN, FailureKind.AMBIGUOUS);

    private final Http http;
    private final Tab tab;
    private final PageTasks pageTasks;
    private final ActionRunner actionRunner;
    private final Function<String, @Nullable String> variables;
    private final List<String> doubtfulErrors = new ArrayList<>();
    private ErrorNotifications errorNotifications = ErrorNotifications.NOTED;
    private boolean removesByPosition;

    /** {@code variables} gives the value of each {@code $name} in a locator, or null when it is not set. */
    public VaadinUser(Transport transport, UserSettings settings, Function<String, @Nullable String> variables) {
        this.http = new Http(transport);
        this.tab = new Tab(http, settings.address(), "v-" + Long.toHexString(settings.seed()));
        this.pageTasks = new PageTasks(tab, settings.loadImages());
        this.actionRunner = new ActionRunner(tab, pageTasks, new SplittableRandom(settings.seed()), settings.folder());
        this.variables = variables;
    }

    public void useAccount(String username, String password) {
        actionRunner.useAccount(username, password);
    }

    /**
     * Performs the steps in order, all within the one timeout.
     *
     * @return the last value read or chosen, or an empty string
     * @throws VaadinFailure when the app does not do what a step needs
     * @throws dev.proofload.settings.BadInputException when a step is badly written
     */
    public String perform(Duration timeout, Step... steps) {
        http.startStep(timeout);
        actionRunner.gridChecks().startStep();
        String result = "";
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            step.requireParts();
            Locator target = step.locator(variables);
            try {
                keepUp();
                if (i == 0) {
                    rememberRows(steps);
                }
                String value = perform(step.action(), target, step.value());
                result = step.action().yieldsValue() ? value : result;
                judgeErrorNotifications(steps);
            } catch (VaadinFailure failure) {
                throw explained(failure, step.toString());
            }
        }
        return result;
    }

    /** What the steps and tasks since the last call cost, and what they leave a reader to know. */
    public StepWork takeWork() {
        StepWork work = new StepWork(
                http.tally().take(),
                actionRunner.gridChecks().takeDoubts(),
                List.copyOf(doubtfulErrors),
                removesByPosition,
                tab.takeUnknownScripts());
        doubtfulErrors.clear();
        removesByPosition = false;
        return work;
    }

    /** Without it, every visit has the app's scripts and styles in its cache. */
    public void setFirstVisits(FirstVisits visits) {
        tab.setFirstVisits(visits);
    }

    public void treatErrorNotifications(ErrorNotifications rule) {
        errorNotifications = rule;
    }

    /** With other users about, a grid that looks unchanged does not prove that the step did nothing. */
    public void setAlone(boolean alone) {
        actionRunner.gridChecks().setAlone(alone);
    }

    /** Sends one background task, normally the one that {@link #dueTask} named. */
    public void perform(Duration timeout, BackgroundTask task) {
        http.startStep(timeout);
        try {
            pageTasks.perform(task);
            judgeErrorNotifications();
        } catch (VaadinFailure failure) {
            throw explained(failure, task.label());
        }
    }

    /** 0 when one is due, and {@link Long#MAX_VALUE} when none is planned. */
    public long nanosUntilNextTask() {
        return pageTasks.nanosUntilNextTask();
    }

    /** Sleeps until a background task is due, but no longer than this. It may return early. */
    public void awaitTask(long nanos) throws InterruptedException {
        http.sleep(Math.min(nanos, nanosUntilNextTask()));
    }

    public @Nullable BackgroundTask dueTask() {
        return pageTasks.dueTask();
    }

    /** What {@code read} would give for each component that the locator matches. */
    public List<String> readAll(Duration timeout, String locator) {
        return look(
                timeout,
                locator,
                target -> actionRunner.finder().all(target).stream()
                        .map(Words::value)
                        .toList());
    }

    /** The loaded rows of a grid, each from its columns' headers to its cells' texts. */
    public List<Map<String, String>> rows(Duration timeout, String grid) {
        return look(timeout, grid, target -> new Grid(actionRunner.finder().one(target, Kind.GRID::includes)).texts());
    }

    /** What a reader of the results should know about the server, such as its development mode. */
    public Set<Finding> findings() {
        return tab.findings();
    }

    /** The screen as text, built on each call; empty before the first page. */
    public String outline() {
        Ui ui = tab.lastUi();
        return ui == null ? "" : Outline.of(ui);
    }

    /** The whole screen, with a tab and a locator after each component. */
    public String outlineWithLocators(StableText stable) {
        return Outline.withLocators(tab.ui(), stable);
    }

    /** The current route, with no slash at its start. */
    public String route() {
        Ui ui = tab.lastUi();
        return ui == null ? "" : ui.location().route();
    }

    /** False before the first page, and after a failure that ended the session or left its state unknown. */
    public boolean isOpen() {
        return tab.isOpen();
    }

    /** Forgets the page and the cookies, so that the next step starts a new session. It only hangs up push. */
    public void reset() {
        tab.reset();
        pageTasks.takeErrorNotifications();
        pageTasks.forgetNotifications();
    }

    /** Ends the push connection, if there is one. */
    @Override
    public void close() {
        tab.close();
    }

    private VaadinFailure explained(VaadinFailure failure, String activity) {
        Ui ui = tab.lastUi();
        String scripts = ui == null || ui.unknownScripts().isEmpty()
                ? ""
                : "This page sent scripts that only a browser can run, which may be the cause: "
                        + String.join(", ", ui.unknownScripts()) + "\n";
        return failure.during(activity, scripts + outline());
    }

    private <T> T look(Duration timeout, String locator, Function<Locator, T> reading) {
        http.startStep(timeout);
        try {
            keepUp();
            return http.tally().search(() -> reading.apply(Locator.parse(locator, variables)));
        } catch (VaadinFailure failure) {
            throw explained(failure, "read " + locator);
        }
    }

    /** The page must live on and be current, even if the caller runs no background tasks. */
    private void keepUp() {
        if (dueTask() == BackgroundTask.HEARTBEAT) {
            pageTasks.perform(BackgroundTask.HEARTBEAT);
        }
        if (tab.nanosUntilPush() == 0) {
            pageTasks.perform(BackgroundTask.PUSH);
        }
    }

    private void rememberRows(Step... steps) {
        for (Step step : steps) {
            if (step.action().comparesRows()) {
                Locator target = step.locator(variables);
                actionRunner.gridChecks().prepare(step.action(), target);
                removesByPosition |= step.action() == Action.EXPECT_ROW_GONE
                        && target != null
                        && target.last().position() != null
                        && target.last().filters().isEmpty();
            }
        }
    }

    private void judgeErrorNotifications(Step... steps) {
        List<String> errors = pageTasks.takeErrorNotifications();
        if (!errors.isEmpty()) {
            doubtfulErrors.addAll(errorNotifications.judge(errors, List.of(steps)));
        }
    }

    private String perform(Action action, @Nullable Locator target, String value) {
        if (!action.isPassive()) {
            pageTasks.forgetNotifications();
            String result = actionRunner.perform(action, target, value);
            actionRunner.gridChecks().afterAction();
            return result;
        }
        while (true) {
            try {
                // A person only looks, so whatever a check has to fetch is a search.
                return http.tally().search(() -> actionRunner.perform(action, target, value));
            } catch (VaadinFailure failure) {
                if (!action.waits() || !WORTH_WAITING_OUT.contains(failure.kind())) {
                    throw failure;
                }
                awaitChange(failure);
            }
        }
    }

    /** A page changes only with a background task, and a push ends the pause at once. */
    private void awaitChange(VaadinFailure unmet) {
        http.pause(nanosUntilNextTask());
        if (http.nanosLeft() <= 0) {
            String hint = pageTasks.expectsChanges()
                    ? ""
                    : " (the page has neither push nor polls, so it cannot change by itself)";
            throw new VaadinFailure(
                    FailureKind.TIMEOUT, "after " + http.timeoutMillis() + " ms" + hint + ", " + unmet.reason());
        }
        BackgroundTask task = dueTask();
        if (task != null) {
            pageTasks.perform(task);
        }
    }
}
