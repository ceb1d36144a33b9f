package dev.proofload.vaadin;

import dev.proofload.settings.Expressions;
import dev.proofload.vaadin.checks.Wildcards;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to make of a notification in the error theme. Immutable.
 *
 * @param fail whether one that nothing expects fails the step
 * @param later checks that are steps of their own, and so come after the step that brings the notification
 */
public record ErrorNotifications(boolean fail, List<Step> later) {
    public static final ErrorNotifications NOTED = new ErrorNotifications(false, List.of());

    /** Keeps the checks that are about notifications. A {@code ${...}} in one may stand for any text. */
    public static ErrorNotifications of(boolean fail, List<Step> later) {
        return new ErrorNotifications(
                fail,
                later.stream()
                        .filter(check -> check.action().isOnNotification() || isNotification(check.target()))
                        .map(check -> new Step(
                                check.action(),
                                check.target(),
                                Expressions.ALL.matcher(check.value()).replaceAll("**")))
                        .toList());
    }

    /**
     * Returns those that a reader must hear of. A check that has only a part of the text keeps the step from failing, but
     * may have been written for a success: "placed" is also in "could not be placed".
     */
    List<String> judge(List<String> errors, List<Step> steps) {
        List<String> doubtful = new ArrayList<>();
        for (String error : errors) {
            List<Step> checks = Stream.concat(steps.stream(), later.stream())
                    .filter(step -> step.action().isPassive())
                    .toList();
            if (checks.stream().anyMatch(check -> Wildcards.whole(check.value()).test(error))) {
                continue;
            }
            if (fail && checks.stream().noneMatch(check -> mayExpect(check, error))) {
                throw new VaadinFailure(
                        FailureKind.APP_ERROR,
                        "the app shows the error " + Outline.quote(error)
                                + ". If it should, check for it with expect-exact-notification");
            }
            doubtful.add(error);
        }
        return doubtful;
    }

    private static boolean mayExpect(Step check, String error) {
        return switch (check.action()) {
            case EXPECT_NOTIFICATION, WAIT_FOR_NOTIFICATION, EXPECT_TEXT, WAIT_FOR_TEXT ->
                Locator.Filter.containing(check.value()).accepts(error)
                        || (check.value().contains("**")
                                && Wildcards.whole("**" + check.value() + "**").test(error));
            case EXPECT, WAIT_FOR, READ, IS_SHOWN -> isNotification(check.target());
            default -> false;
        };
    }

    private static boolean isNotification(String locator) {
        return locator.strip().startsWith(Kind.NOTIFICATION.word());
    }
}
