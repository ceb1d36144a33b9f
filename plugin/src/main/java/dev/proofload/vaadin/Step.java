package dev.proofload.vaadin;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.Action.Need;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Position;

/** One thing a user does or checks. The target is a locator, the value is literal text, and either may be empty. */
public record Step(Action action, String target, String value) {
    /**
     * Checks all that can be checked without a screen or variables.
     *
     * @throws BadInputException naming what is missing or cannot be read
     */
    public void check() {
        requireParts();
        if (!target.isBlank()) {
            Locator.parse(target, variable -> "1");
        }
    }

    void requireParts() {
        require("target", action.target(), target);
        require("value", action.value(), value);
        switch (action) {
            case CHOOSE_NTH, SCROLL_TO -> Position.parse(value);
            case SET_PROPERTY, FIRE_EVENT, CALL_METHOD -> RawCalls.parse(action, value);
            default -> {}
        }
    }

    private void require(String part, Need need, String given) {
        if (need == Need.REQUIRED && given.isBlank()) {
            throw new BadInputException("The action " + action.id() + " needs a " + part + ". " + action.help());
        }
        if (need == Need.NONE && !given.isBlank()) {
            throw new BadInputException("The action " + action.id() + " takes no " + part + ". " + action.help());
        }
    }

    /** Leaves out the value, which may be a password. */
    @Override
    public String toString() {
        return (action.id() + " " + target).strip();
    }
}
