package dev.proofload.vaadin;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.vaadin.Action.Need;
import dev.proofload.vaadin.checks.RowCount;
import dev.proofload.vaadin.checks.WholeGrid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Position;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
            locator(variable -> "1");
        }
    }

    @Nullable
    Locator locator(Function<String, @Nullable String> variables) {
        Locator locator = target.isBlank() ? null : Locator.parse(target, variables);
        if (locator != null && action.namesRow() && locator.last().kind() != Kind.ROW) {
            throw new BadInputException(
                    "The check " + action.id() + " needs a row as its locator, such as row \"State\"=\"Open\".");
        }
        if (locator != null && action == Action.EXPECT_COUNT && locator.last().kind() == Kind.ROW) {
            throw new BadInputException("The check expect-count counts no rows. Use expect-row-count.");
        }
        return locator;
    }

    void requireParts() {
        require("target", action.target(), target);
        require("value", action.value(), value);
        switch (action) {
            case BACK, FORWARD -> pages(value);
            case LOG_OUT -> reloadsOldAddress(value);
            case DROP -> Dragging.dropLocation(value);
            case CHOOSE_NTH, SCROLL_TO -> Position.parse(value);
            case SET_PROPERTY, FIRE_EVENT, CALL_METHOD -> RawCalls.parse(action, value);
            case EXPECT_COUNT, EXPECT_ROW_COUNT, WAIT_FOR_ROW_COUNT -> RowCount.parse(value);
            case EXPECT_EVERY_ROW -> {
                if (!value.isBlank() && !value.strip().equals(WholeGrid.LOADED)) {
                    throw Parsers.unexpected(value, "nothing, or the word " + WholeGrid.LOADED);
                }
            }
            default -> {}
        }
    }

    static boolean reloadsOldAddress(String value) {
        return Parsers.optional(Parsers.oneOf(List.of("reload"))).apply(value).isPresent();
    }

    /** How far {@code back} or {@code forward} goes. */
    static int pages(String value) {
        return value.isBlank() ? 1 : Parsers.integer(1, 50).apply(value);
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
