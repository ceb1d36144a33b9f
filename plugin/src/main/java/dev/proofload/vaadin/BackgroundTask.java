package dev.proofload.vaadin;

/** What a browser does by itself, whatever its user is doing. */
public enum BackgroundTask {
    HEARTBEAT("Heartbeat"),
    POLL("Poll"),
    CLOSE_NOTIFICATION("Close notification"),
    TIMER("Timer"),
    /** Applying and answering what was pushed, or making the push connection again. */
    PUSH("Push");

    private final String label;

    BackgroundTask(String label) {
        this.label = label;
    }

    /** The label of its samples. */
    public String label() {
        return label;
    }
}
