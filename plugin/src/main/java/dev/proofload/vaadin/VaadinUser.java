package dev.proofload.vaadin;

import dev.proofload.results.Finding;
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
import dev.proofload.vaadin.screen.Steady;
import dev.proofload.vaadin.screen.Words;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One person using a Vaadin app. It starts no threads: the caller waits until the next {@link Chore} is due and performs
 * it, in pauses and between steps. All methods belong to one thread, except {@link #interrupt}.
 */
public final class VaadinUser implements AutoCloseable {
    private static final Set<FailureKind> WORTH_WAITING_OUT =
            EnumSet.of(FailureKind.EXPECTATION, FailureKind.NO_MATCH, FailureKind.HIDDEN, FailureKind.AMBIGUOUS);

    private final Http http;
    private final Tab tab;
    private final Upkeep upkeep;
    private final Actor actor;
    private final Function<String, @Nullable String> variables;

    /** {@code variables} gives the value of each {@code $name} in a locator, or null when it is not set. */
    public VaadinUser(Transport transport, UserSettings settings, Function<String, @Nullable String> variables) {
        this.http = new Http(transport);
        this.tab = new Tab(http, settings.address(), "v-" + Long.toHexString(settings.seed()));
        this.upkeep = new Upkeep(tab, settings.loadImages());
        this.actor = new Actor(tab, upkeep, new SplittableRandom(settings.seed()), settings.folder());
        this.variables = variables;
    }

    public void useAccount(String username, String password) {
        actor.useAccount(username, password);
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
        String result = "";
        for (Step step : steps) {
            step.requireParts();
            Locator target = step.target().isBlank() ? null : Locator.parse(step.target(), variables);
            try {
                String value = perform(step.action(), target, step.value());
                result = step.action().yieldsValue() ? value : result;
            } catch (VaadinFailure failure) {
                throw failure.during(step.toString(), outline());
            }
        }
        return result;
    }

    /** Sends one chore, normally the one that {@link #dueChore} named. */
    public void perform(Duration timeout, Chore chore) {
        http.startStep(timeout);
        try {
            upkeep.perform(chore);
        } catch (VaadinFailure failure) {
            throw failure.during(chore.label(), outline());
        }
    }

    /** 0 when one is due, and {@link Long#MAX_VALUE} when none is planned. */
    public long nanosUntilNextChore() {
        return upkeep.nanosUntilNextChore();
    }

    /** Sleeps until a chore is due, but no longer than this. It may return early. */
    public void awaitChore(long nanos) throws InterruptedException {
        http.sleep(Math.min(nanos, nanosUntilNextChore()));
    }

    public @Nullable Chore dueChore() {
        return upkeep.dueChore();
    }

    /** What {@code read} would give for each component that the locator matches. */
    public List<String> readAll(Duration timeout, String locator) {
        return look(
                timeout,
                locator,
                target -> actor.finder().all(target).stream().map(Words::value).toList());
    }

    /** The loaded rows of a grid, each from its columns' headers to its cells' texts. */
    public List<Map<String, String>> rows(Duration timeout, String grid) {
        return look(timeout, grid, target -> new Grid(actor.finder().one(target, Kind.GRID::includes)).texts());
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
    public String outlineWithLocators(Steady steady) {
        return Outline.withLocators(tab.ui(), steady);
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
        upkeep.forgetNotifications();
    }

    /** Ends the push connection, if there is one. */
    @Override
    public void close() {
        tab.close();
    }

    /** Ends the current step at its next request or wait. Aborting a request in flight is up to the transport. */
    public void interrupt() {
        http.interrupt();
    }

    private <T> T look(Duration timeout, String locator, Function<Locator, T> reading) {
        http.startStep(timeout);
        try {
            keepUp();
            return reading.apply(Locator.parse(locator, variables));
        } catch (VaadinFailure failure) {
            throw failure.during("read " + locator, outline());
        }
    }

    /** The page must live on and be current, even if the caller runs no chores. */
    private void keepUp() {
        if (dueChore() == Chore.HEARTBEAT) {
            upkeep.perform(Chore.HEARTBEAT);
        }
        if (tab.nanosUntilPush() == 0) {
            upkeep.perform(Chore.PUSH);
        }
    }

    private String perform(Action action, @Nullable Locator target, String value) {
        keepUp();
        if (!action.isPassive()) {
            upkeep.forgetNotifications();
        }
        while (true) {
            try {
                return actor.perform(action, target, value);
            } catch (VaadinFailure failure) {
                if (!action.waits() || !WORTH_WAITING_OUT.contains(failure.kind())) {
                    throw failure;
                }
                awaitChange(failure);
            }
        }
    }

    /** A page changes only with a chore, and a push ends the pause at once. */
    private void awaitChange(VaadinFailure unmet) {
        http.pause(nanosUntilNextChore());
        if (http.nanosLeft() <= 0) {
            String hint = upkeep.expectsChanges()
                    ? ""
                    : " (the page has neither push nor polls, so it cannot change by itself)";
            throw new VaadinFailure(
                    FailureKind.TIMEOUT, "after " + http.timeoutMillis() + " ms" + hint + ", " + unmet.reason());
        }
        Chore chore = dueChore();
        if (chore != null) {
            upkeep.perform(chore);
        }
    }
}
