package dev.proofload.vaadin.checks;

/** Why a check could neither pass nor fail. The step passes, and the run says how often that happened. */
public enum Doubt {
    /** The answer lies in rows that are not loaded, and the check sends no request. */
    NOT_LOADED,
    /** The rows look unchanged, which another user's change at the same time could explain. */
    OTHER_USERS
}
