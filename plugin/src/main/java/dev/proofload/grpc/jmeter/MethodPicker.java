package dev.proofload.grpc.jmeter;

import dev.proofload.concurrent.Daemons;
import dev.proofload.grpc.Reflection;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.gui.FormPanel;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fills a sampler's list of methods from the nearest connection's schema, and its request with a skeleton. Files are
 * read whenever the sampler is shown; a server is asked only at the press of the button. For Swing's thread.
 */
final class MethodPicker {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final FormPanel fields;
    private final Supplier<Optional<EditedPlan>> plan;
    private final JPanel component = new JPanel(new BorderLayout(0, 4));
    private final JButton fill = new JButton("Write request skeleton");
    private final JTextArea status = new JTextArea(3, 40);
    private @Nullable Schema schema;
    private String method = "";
    private String skeleton = "";
    private int latestLoad;

    MethodPicker(FormPanel fields, Supplier<Optional<EditedPlan>> plan) {
        this.fields = fields;
        this.plan = plan;
        JButton load = new JButton("Load methods");
        load.addActionListener(event -> load(true));
        fill.addActionListener(event -> writeSkeleton());
        fill.setEnabled(false);
        status.setEditable(false);
        status.setLineWrap(true);
        status.setWrapStyleWord(true);
        status.setOpaque(false);
        status.setBorder(null);
        JPanel buttons = new JPanel(new FlowLayout(FlowLayout.LEADING));
        buttons.add(load);
        buttons.add(fill);
        component.add(buttons, BorderLayout.NORTH);
        component.add(status);
        // A text cannot be changed while it is telling its listeners of a change.
        fields.onChange(() -> SwingUtilities.invokeLater(this::edited));
    }

    JComponent component() {
        return component;
    }

    /** Merely looking at a sampler must not write a skeleton into it. */
    void elementShown() {
        method = fields.text(CallFields.METHOD);
        skeleton = "";
        load(false);
    }

    private void load(boolean mayAskServer) {
        int load = ++latestLoad;
        Optional<EditedPlan> connection = plan.get();
        show(
                null,
                connection.isEmpty()
                        ? "Add a gRPC Connection to choose a schema, and its methods are listed here."
                        : "Reading the schema...");
        connection.ifPresent(settings -> Daemons.named("grpc-schema")
                .newThread(() -> {
                    Runnable outcome = read(settings, mayAskServer);
                    SwingUtilities.invokeLater(() -> {
                        if (load == latestLoad) {
                            outcome.run();
                        }
                    });
                })
                .start());
    }

    /** Runs off Swing's thread, and gives what to do on it. */
    private Runnable read(Settings connection, boolean mayAskServer) {
        try {
            List<Path> files = GrpcConnectionFields.files(connection, GrpcConnectionFields.SCHEMA);
            if (files.isEmpty() && !mayAskServer) {
                return () -> show(null, "The connection names no schema. Load methods asks the server for its own.");
            }
            Schema found = files.isEmpty()
                    ? Reflection.load(
                            GrpcConnectionFields.endpoint(connection),
                            GrpcConnectionFields.callSettings(connection).withTimeout(TIMEOUT))
                    : Schema.load(
                            files,
                            GrpcConnectionFields.files(connection, GrpcConnectionFields.IMPORT_PATH),
                            FieldValues.encoding());
            return () -> show(
                    found,
                    "The list under Method has the schema's "
                            + Numbers.counted(found.methodNames().size(), "method") + ".");
        } catch (BadInputException e) {
            return () -> show(null, String.valueOf(e.getMessage()));
        }
    }

    private void show(@Nullable Schema loaded, String message) {
        schema = loaded;
        fields.offer(CallFields.METHOD, loaded == null ? List.of() : loaded.methodNames());
        fill.setEnabled(loaded != null);
        status.setText(message);
    }

    private void edited() {
        String now = fields.text(CallFields.METHOD);
        boolean picked =
                !now.equals(method) && schema != null && schema.methodNames().contains(now);
        method = now;
        if (picked && isUntouched()) {
            writeSkeleton();
        }
    }

    private boolean isUntouched() {
        return fields.text(CallFields.REQUEST).isBlank()
                || fields.text(CallFields.REQUEST).equals(skeleton);
    }

    private void writeSkeleton() {
        try {
            String name = plan.get().map(edited -> edited.fillIn(method)).orElse(method);
            String text = Objects.requireNonNull(schema).method(name).skeleton();
            if (isUntouched()
                    || JOptionPane.showConfirmDialog(
                                    component, "Replace the request?", "Request skeleton", JOptionPane.OK_CANCEL_OPTION)
                            == JOptionPane.OK_OPTION) {
                skeleton = text;
                fields.setText(CallFields.REQUEST, text);
            }
        } catch (BadInputException e) {
            status.setText(StringUtils.capitalize(e.getMessage()));
        }
    }
}
