package dev.proofload.jmeter.element.gui;

import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import javax.swing.ImageIcon;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import org.apache.jmeter.gui.AbstractJMeterGuiComponent;
import org.apache.jmeter.gui.GUIFactory;
import org.apache.jmeter.gui.util.VerticalPanel;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.NullProperty;
import org.jspecify.annotations.Nullable;

/**
 * The panel of every element, built from its {@link ElementType}. Each has a subclass, often empty, because a {@code .jmx}
 * stores the class's name. One instance serves all elements of its class, on Swing's thread.
 */
public abstract class ElementGui extends AbstractJMeterGuiComponent {
    private static final long serialVersionUID = 1L;

    private final Menu menu;
    private final transient ElementType type;
    private final transient Form form;
    private @Nullable FormPanel fields;
    private final VerticalPanel column = new VerticalPanel();

    protected ElementGui() {
        type = ElementTypes.ofPanel(getClass())
                .orElseThrow(() -> new IllegalStateException("no ElementCatalog lists the element of " + getClass()));
        menu = Menu.of(type.kind());
        form = type.form();

        setName(form.title());
        setLayout(new BorderLayout());
        setBorder(makeBorder());
        column.add(makeTitlePanel());

        add(column, BorderLayout.NORTH);
        for (boolean enabled : List.of(true, false)) {
            ImageIcon icon = GUIFactory.getIcon(menu.stockGui(), enabled);
            if (icon != null && enabled) {
                GUIFactory.registerIcon(getClass().getName(), icon);
            } else if (icon != null) {
                GUIFactory.registerDisabledIcon(getClass().getName(), icon);
            }
        }
    }

    public final Form form() {
        return form;
    }

    /** The editors. They are made on first use, because JMeter makes every panel at its start only to fill its menus. */
    protected final FormPanel fields() {
        if (fields == null) {
            fields = new FormPanel(form);
            column.add(fields);
        }
        return fields;
    }

    /** Call before the fields are first used. */
    protected final void addAboveFields(JComponent component) {
        column.add(component);
    }

    protected final void addBelowFields(JComponent component) {
        fields();
        column.add(component);
    }

    @Override
    public final String getStaticLabel() {
        // JMeter's constructor asks before ours has run.
        return form == null ? "" : form.title();
    }

    @Override
    public final String getLabelResource() {
        return getClass().getSimpleName();
    }

    @Override
    public final String getDocAnchor() {
        return form.title().replace(' ', '_');
    }

    @Override
    public final Collection<String> getMenuCategories() {
        return List.of(menu.category());
    }

    @Override
    public final JPopupMenu createPopupMenu() {
        return menu.popup();
    }

    @Override
    public final TestElement createTestElement() {
        TestElement element = type.create();
        modifyTestElement(element);
        return element;
    }

    /** Writes only what was edited, so that looking at an element never changes the plan. */
    @Override
    public final void modifyTestElement(TestElement element) {
        List<String> stored = new ArrayList<>();
        element.propertyIterator().forEachRemaining(property -> stored.add(property.getName()));
        // This empties the element, so a stored value is written again, in its old place, even where it equals the
        // default.
        super.modifyTestElement(element);
        List<Field<?>> inOrder = new ArrayList<>(form.fields());
        inOrder.sort(Comparator.comparingInt(
                field -> stored.contains(field.key()) ? stored.indexOf(field.key()) : stored.size()));
        for (Field<?> field : inOrder) {
            String text = fields().text(field);
            if (stored.contains(field.key()) || !text.equals(field.impliedText())) {
                element.setProperty(field.key(), text);
            }
        }
    }

    @Override
    public void configure(TestElement element) {
        super.configure(element);
        form.fields().forEach(field -> fields().setText(field, storedText(element, field)));
    }

    @Override
    public void clearGui() {
        super.clearGui();
        form.fields().forEach(field -> fields().setText(field, field.initialText()));
    }

    private static String storedText(TestElement element, Field<?> field) {
        return element.getProperty(field.key()) instanceof NullProperty
                ? field.impliedText()
                : element.getPropertyAsString(field.key());
    }
}
