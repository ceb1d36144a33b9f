package dev.proofload.jmeter.element.gui;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.plaf.basic.BasicComboBoxEditor;
import javax.swing.text.JTextComponent;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.jorphan.gui.JFactory;
import org.jspecify.annotations.Nullable;

/** One field's label and editor. A value that a run would refuse turns the label red, with the reason in its tooltip. */
final class FieldEditor {
    private static final int FEWEST_ROWS = 5;
    private static final int MOST_ROWS = 18;
    private static final int VALUE_WIDTH_IN_LINES = 15;

    private final Field<?> field;
    private final JLabel label;
    private final @Nullable JComboBox<String> choice;
    private final JTextComponent typed;
    private final JComponent component;
    private final JLabel standsFor = new JLabel();
    private final JPanel row;
    private String preview = "";

    FieldEditor(Field<?> field, Runnable onChange) {
        this.field = field;
        this.label = new JLabel(field.label() + ":");
        this.choice = field.editor() == Field.Editor.CHOICE
                ? new JComboBox<>(field.choices().toArray(String[]::new))
                : null;
        this.typed = field.editor() == Field.Editor.LINES
                ? JFactory.tabMovesFocus(new JTextArea(fewestRows(), 20))
                : new JTextField(20);
        // A line's editor would turn line breaks into spaces, and so change a plan that was only looked at.
        typed.getDocument().putProperty("filterNewlines", false);
        this.component = switch (field.editor()) {
            case LINE -> typed;
            case LINES -> scrolling();
            case FILE -> withBrowseButton();
            case CHOICE -> editable(Objects.requireNonNull(choice));
        };
        this.row = beside(component, standsFor, 10);
        label.setLabelFor(typed);
        label.setToolTipText(tooltip(""));
        setText(field.initialText());
        check();
        typed.getDocument().addDocumentListener(new DocumentListener() {
            @Override
            public void insertUpdate(DocumentEvent event) {
                changedUpdate(event);
            }

            @Override
            public void removeUpdate(DocumentEvent event) {
                changedUpdate(event);
            }

            @Override
            public void changedUpdate(DocumentEvent event) {
                check();
                fitLines();
                onChange.run();
            }
        });
    }

    Field<?> field() {
        return field;
    }

    JLabel label() {
        return label;
    }

    JComponent row() {
        return row;
    }

    String preview() {
        return preview;
    }

    String text() {
        return typed.getText();
    }

    void setText(String text) {
        if (choice != null) {
            choice.setSelectedItem(text);
        }
        typed.setText(text);
        typed.setCaretPosition(0);
    }

    void offer(List<String> choices) {
        String kept = text();
        Objects.requireNonNull(choice, field.key())
                .setModel(new DefaultComboBoxModel<>(choices.toArray(String[]::new)));
        setText(kept);
    }

    void setVisible(boolean visible) {
        label.setVisible(visible);
        row.setVisible(visible);
    }

    /** The box gets our text field as its editor, since a change of theme replaces the one it would make itself. */
    private JComboBox<String> editable(JComboBox<String> box) {
        JTextField line = (JTextField) typed;
        line.setBorder(null);
        box.setEditable(true);
        box.setMaximumRowCount(20);
        box.setEditor(new BasicComboBoxEditor() {
            @Override
            protected JTextField createEditorComponent() {
                return line;
            }
        });
        return box;
    }

    /** The form's layout gives everything its least size when space is short, and a scroll pane's is one line. */
    private JComponent scrolling() {
        JScrollPane pane = new JScrollPane(typed);
        pane.setMinimumSize(pane.getPreferredSize());
        return pane;
    }

    private JComponent withBrowseButton() {
        JButton browse = new JButton("Browse...");
        browse.addActionListener(event -> {
            Path planFolder = FieldValues.path("");
            JFileChooser chooser = new JFileChooser(planFolder.toFile());
            if (chooser.showOpenDialog(browse) == JFileChooser.APPROVE_OPTION) {
                Path file = chooser.getSelectedFile().toPath();
                setText((file.startsWith(planFolder) ? planFolder.relativize(file) : file)
                        .toString()
                        .replace('\\', '/'));
            }
        });
        return beside(typed, browse, 6);
    }

    private static JPanel beside(JComponent main, JComponent right, int gap) {
        JPanel both = new JPanel(new BorderLayout(gap, 0)) {
            private static final long serialVersionUID = 1L;

            @Override
            public int getBaseline(int width, int height) {
                return main.getBaseline(width, height);
            }
        };
        both.add(main);
        both.add(right, BorderLayout.EAST);
        return both;
    }

    /** A long text, such as a request, gets more room before it has to be scrolled. */
    private void fitLines() {
        if (typed instanceof JTextArea area && component.getParent() != null) {
            area.setRows(Math.max(fewestRows(), Math.min(area.getLineCount(), MOST_ROWS)));
            component.getParent().revalidate();
        }
    }

    /** A panel may have a dozen maps and lists, most of them empty. */
    private int fewestRows() {
        return field.syntax().structure() == Field.Structure.TEXT ? FEWEST_ROWS : 2;
    }

    private void check() {
        String problem = "";
        ParameterPreview filled = new ParameterPreview(text());
        preview = filled.value();
        showValue(filled.describe(field.key()));
        try {
            if (!Expressions.occurIn(preview)) {
                field.parse(preview);
            }
        } catch (BadInputException e) {
            problem = filled.isSecret(field.key()) && !preview.equals(text())
                    ? "The value cannot be used."
                    : filled.mask(StringUtils.capitalize(String.valueOf(e.getMessage())));
        }
        label.setForeground(problem.isEmpty() ? UIManager.getColor("Label.foreground") : new Color(0xE5484D));
        typed.setToolTipText(tooltip(problem));
        component.setToolTipText(tooltip(problem));
    }

    /** All have one width, so that they line up, and a long value ends in dots. */
    private void showValue(String description) {
        int line = standsFor.getFontMetrics(standsFor.getFont()).getHeight();
        standsFor.setText(description);
        standsFor.setToolTipText(description);
        standsFor.setVisible(!description.isEmpty());
        standsFor.setPreferredSize(new Dimension(line * VALUE_WIDTH_IN_LINES, line));
        standsFor.setMinimumSize(standsFor.getPreferredSize());
    }

    private String tooltip(String problem) {
        return "<html><p width=\"420\">" + StringEscapeUtils.escapeHtml4(field.help()) + "<br><b>"
                + StringEscapeUtils.escapeHtml4(problem) + "</b></p></html>";
    }
}
