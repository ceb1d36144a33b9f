package dev.proofload.vaadin.protocol;

import org.jspecify.annotations.Nullable;

/** A step did not do what it should. It has no stack trace, since it describes the application and not this code. */
public final class VaadinFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final FailureKind kind;
    private final String reason;
    private final String screen;
    private final int status;

    public VaadinFailure(FailureKind kind, String reason) {
        this(kind, reason, "", 0, null);
    }

    VaadinFailure(FailureKind kind, String reason, String screen, int status, @Nullable Throwable cause) {
        super(screen.isEmpty() ? reason : reason + "\n" + screen, cause, false, false);
        this.kind = kind;
        this.reason = reason;
        this.screen = screen;
        this.status = status;
    }

    public FailureKind kind() {
        return kind;
    }

    /** The message without the screen. */
    public String reason() {
        return reason;
    }

    /** The outline of the screen, or nothing when no page was shown. */
    public String screen() {
        return screen;
    }

    /** The HTTP status behind {@link FailureKind#HTTP_STATUS}, otherwise 0. */
    public int status() {
        return status;
    }

    /** The same failure, led by what the user was doing and followed by what they saw. */
    public VaadinFailure during(String activity, String outline) {
        return new VaadinFailure(kind, activity + ": " + reason, outline, status, getCause());
    }
}
