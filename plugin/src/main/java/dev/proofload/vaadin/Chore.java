package dev.proofload.vaadin;

/** What a browser sends on a timer, whatever its user is doing. */
public enum Chore {
    HEARTBEAT("Heartbeat"),
    POLL("Poll"),
    CLOSE_NOTIFICATION("Close notification");

    private final String label;

    Chore(String label) {
        this.label = label;
    }

    /** The label of its samples. */
    public String label() {
        return label;
    }
}
