package dev.proofload.jmeter;

public final class VerdictListenerGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VerdictListenerGui() {
        super(Menu.LISTENER, VerdictListener.FORM, VerdictListener::new);
    }
}
