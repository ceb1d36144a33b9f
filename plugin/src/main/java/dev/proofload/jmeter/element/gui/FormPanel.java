package dev.proofload.jmeter.element.gui;

import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;

/** A form's help and its fields' editors, under their headings. For Swing's thread. */
public final class FormPanel extends JPanel {
    private static final long serialVersionUID = 1L;

    private final transient Map<String, FieldEditor> editors = new LinkedHashMap<>();
    private final transient Map<String, JLabel> headings = new HashMap<>();
    private final transient List<Runnable> watchers = new ArrayList<>();

    FormPanel(Form form) {
        super(new GridBagLayout());
        JTextArea help = new JTextArea(form.help(), 0, 40);
        help.setLineWrap(true);
        help.setWrapStyleWord(true);
        help.setEditable(false);
        help.setFocusable(false);
        help.setOpaque(false);
        help.setBorder(null);
        add(help, wholeRow(4, 8));
        for (Field<?> field : underHeadings(form)) {
            if (!field.group().isEmpty() && !headings.containsKey(field.group())) {
                JLabel heading = new JLabel(field.group());
                heading.setFont(heading.getFont().deriveFont(Font.BOLD));
                headings.put(field.group(), heading);
                add(heading, wholeRow(12, 2));
            }
            FieldEditor editor = new FieldEditor(field, this::changed);
            editors.put(field.key(), editor);
            GridBagConstraints label = new GridBagConstraints();
            label.anchor = GridBagConstraints.BASELINE_LEADING;
            label.insets = new Insets(3, 0, 3, 12);
            add(editor.label(), label);
            add(editor.row(), wholeRow(3, 3));
        }
        changed();
    }

    public String text(Field<?> field) {
        return editor(field).text();
    }

    public void setText(Field<?> field, String text) {
        editor(field).setText(text);
    }

    /** Replaces the entries in a choice's list, and keeps what is typed. */
    public void offer(Field<?> field, List<String> choices) {
        editor(field).offer(choices);
    }

    public void onChange(Runnable watcher) {
        watchers.add(watcher);
    }

    /** The field's text as the next run would see it, with the plan's variables and the parameters filled in. */
    public String previewText(Field<?> field) {
        return editor(field).preview();
    }

    /** The fields' values by {@link #previewText}. */
    public Settings preview() {
        return Settings.of(this::previewText, Field::label);
    }

    /** A field that came after a heading which is not its own would seem to belong to it. */
    private static List<Field<?>> underHeadings(Form form) {
        Map<String, List<Field<?>>> groups = new LinkedHashMap<>(Map.of("", new ArrayList<>()));
        form.fields()
                .forEach(field -> groups.computeIfAbsent(field.group(), absent -> new ArrayList<>())
                        .add(field));
        return groups.values().stream().flatMap(List::stream).toList();
    }

    private FieldEditor editor(Field<?> field) {
        return Objects.requireNonNull(editors.get(field.key()), field.key());
    }

    private void changed() {
        editors.values().forEach(editor -> editor.setVisible(matters(editor.field())));
        headings.forEach((group, heading) -> heading.setVisible(editors.values().stream()
                .anyMatch(editor -> editor.field().group().equals(group) && matters(editor.field()))));
        watchers.forEach(Runnable::run);
    }

    /** When the deciding field is a variable, anything may matter. */
    private boolean matters(Field<?> field) {
        Field.Visibility when = field.visibility();
        if (when == null) {
            return true;
        }
        String decider = previewText(when.other()).strip();
        return matters(editor(when.other()).field())
                && (Expressions.occurIn(decider) || when.values().stream().anyMatch(decider::equalsIgnoreCase));
    }

    private static GridBagConstraints wholeRow(int above, int below) {
        GridBagConstraints row = new GridBagConstraints();
        row.gridwidth = GridBagConstraints.REMAINDER;
        row.fill = GridBagConstraints.HORIZONTAL;
        row.anchor = GridBagConstraints.BASELINE_LEADING;
        row.weightx = 1;
        row.insets = new Insets(above, 0, below, 0);
        return row;
    }
}
