package dev.proofload.vaadin.jmeter;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import java.util.List;
import java.util.Map;

/**
 * The calling user's page, for JSR223 elements in the scope of a Vaadin Session. Targets are locators. Each call has the
 * session's timeout; one that fails throws, is reported as "Vaadin script", and ends the loop as a failed step does.
 */
public final class VaadinScript {
    private final SessionUser sessionUser;

    private VaadinScript(SessionUser sessionUser) {
        this.sessionUser = sessionUser;
    }

    public static VaadinScript page() {
        return new VaadinScript(VaadinSession.nearest()
                .orElseThrow(() -> new BadInputException("This script has no Vaadin Session in its scope."))
                .sessionUser());
    }

    public VaadinScript open(String route) {
        return then(Action.OPEN, "", route);
    }

    public VaadinScript click(String target) {
        return then(Action.CLICK, target, "");
    }

    public VaadinScript type(String target, String text) {
        return then(Action.TYPE, target, text);
    }

    public VaadinScript choose(String target, String label) {
        return then(Action.CHOOSE, target, label);
    }

    public VaadinScript expect(String target) {
        return then(Action.EXPECT, target, "");
    }

    public VaadinScript waitFor(String target) {
        return then(Action.WAIT_FOR, target, "");
    }

    public boolean isShown(String target) {
        return Boolean.parseBoolean(perform(Action.IS_SHOWN.id(), target, ""));
    }

    public String read(String target) {
        return perform(Action.READ.id(), target, "");
    }

    /** What {@link #read} would give for each match. */
    public List<String> readAll(String target) {
        return sessionUser.script((user, timeout) -> user.readAll(timeout, target));
    }

    /** The loaded rows of a grid, each from its columns' headers to its cells' texts. */
    public List<Map<String, String>> rows(String grid) {
        return sessionUser.script((user, timeout) -> user.rows(timeout, grid));
    }

    public String route() {
        return sessionUser.script((user, timeout) -> user.route());
    }

    /** Any action by its id, with what it yields. */
    public String perform(String action, String target, String value) {
        return sessionUser.script(
                (user, timeout) -> user.perform(timeout, new Step(Action.parse(action), target, value)));
    }

    private VaadinScript then(Action action, String target, String value) {
        perform(action.id(), target, value);
        return this;
    }
}
