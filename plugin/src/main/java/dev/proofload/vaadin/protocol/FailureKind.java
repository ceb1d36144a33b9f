package dev.proofload.vaadin.protocol;

import java.util.Locale;

/** Why a step failed. The codes appear in results, so they never change. */
public enum FailureKind {
    TIMEOUT,
    CONNECTION,
    INTERRUPTED,
    HTTP_STATUS,
    /** Not a Vaadin reply, or past a limit of size or depth. */
    BAD_REPLY,
    SESSION_EXPIRED,
    APP_ERROR,
    UNKNOWN_ROUTE,
    LOGIN_REFUSED,
    INVALID_FIELDS,
    /** No page is open. */
    NO_PAGE,
    NO_MATCH,
    AMBIGUOUS,
    HIDDEN,
    DISABLED,
    READ_ONLY,
    COVERED,
    /** The target cannot take this action, such as typing into a button. */
    WRONG_TARGET,
    /** The screen is not as the step expects. */
    EXPECTATION;

    /** Such as {@code session-expired}. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
