package dev.proofload.jmeter.element.gui;

import static dev.proofload.docs.GeneratedPage.code;
import static dev.proofload.docs.GeneratedPage.prose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.docs.GeneratedPage;
import dev.proofload.docs.YamlForm;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.process.Home;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.testing.Engine;
import java.awt.Component;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JLabel;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every element's panel and reference page. {@code -DupdateDocs=true} rewrites the pages. */
public class ElementGuiTest {
    private static final Path PAGES = Path.of("../docs/elements");

    public static List<ElementGui> panels() throws ReflectiveOperationException {
        Engine.boot();
        List<ElementGui> panels = new ArrayList<>();
        for (ElementType type : ElementTypes.all()) {
            panels.add((ElementGui)
                    Class.forName(type.panelClassName()).getConstructor().newInstance());
        }
        return panels;
    }

    static Stream<Named<ElementGui>> named() throws ReflectiveOperationException {
        return panels().stream().map(panel -> Named.of(panel.form().title(), panel));
    }

    @ParameterizedTest
    @MethodSource("named")
    void anEditReachesTheElementAndNeverTheNextOne(ElementGui panel) {
        TestElement untouched = panel.createTestElement();
        TestElement edited = panel.createTestElement();
        Object before = untouched.clone();

        panel.configure(edited);
        panel.form().fields().forEach(field -> panel.fields().setText(field, "${" + field.key() + "}\nmore"));
        panel.modifyTestElement(edited);
        panel.configure(untouched);
        panel.modifyTestElement(untouched);

        assertThat(untouched).isEqualTo(before);
        assertThat(untouched.getName()).isEqualTo(panel.form().title());
        assertThat(panel.form().fields())
                .allSatisfy(field ->
                        assertThat(edited.getPropertyAsString(field.key())).isEqualTo("${" + field.key() + "}\nmore"));
    }

    @ParameterizedTest
    @MethodSource("named")
    void everyFieldHasATooltipAndAKeyOfItsOwn(ElementGui panel) {
        assertThat(panel.form().fields()).extracting(Field::key).doesNotHaveDuplicates();
        assertThat(panel.form().fields())
                .allSatisfy(field -> assertThat(field.help()).isNotBlank());
    }

    @ParameterizedTest
    @MethodSource("named")
    void theReferencePageListsTheFieldsAsTheyAre(ElementGui panel) throws IOException {
        Form form = panel.form();
        StringBuilder page = new StringBuilder("# " + form.title() + "\n\n" + prose(form.help()) + "\n\n");
        ElementType type = ElementTypes.ofPanel(panel.getClass()).orElseThrow();
        page.append("Its key in a [YAML plan](../reference/yaml.md) is " + code(type.name())
                + type.mainField()
                        .map(field -> ", which the value of " + code(field.key()) + " may follow")
                        .orElse("")
                + ", and its class is " + code(type.elementClass().getName()) + ".\n\n");
        page.append(YamlForm.of(type) + "\n");
        page.append("| Field | Key | Default | Meaning |\n|---|---|---|---|\n");
        for (Field<?> field : form.fields()) {
            String choices = field.choices().stream()
                    .filter(StringUtils::isNotEmpty)
                    .map(GeneratedPage::code)
                    .collect(Collectors.joining(", "));
            page.append("| " + field.label() + " | " + code(field.key())
                    + (field.syntax().path().equals(field.key())
                            ? ""
                            : "; in YAML " + code(field.syntax().path())) + " | " + code(field.initialText()) + " | "
                    + prose(field.help()) + (choices.isEmpty() ? "" : " Choices: " + choices + ".")
                    + (field.missingText().equals(field.defaultText())
                            ? ""
                            : " A plan that lacks the field has " + code(field.missingText()) + ".")
                    + " |\n");
        }
        GeneratedPage.assertHolds(pageOf(form), page.toString());
    }

    @ParameterizedTest
    @MethodSource("named")
    void everyFieldStandsUnderItsOwnHeading(ElementGui panel) {
        List<String> shown = new ArrayList<>();
        String heading = "";
        for (Component part : panel.fields().getComponents()) {
            if (part instanceof JLabel label && label.getLabelFor() == null) {
                heading = label.getText();
            } else if (part instanceof JLabel label) {
                shown.add(heading + "/" + label.getText());
            }
        }

        assertThat(shown)
                .containsExactlyInAnyOrderElementsOf(panel.form().fields().stream()
                        .map(field -> field.group() + "/" + field.label() + ":")
                        .toList());
    }

    @Test
    void noPageIsLeftOfAnElementThatIsGone() throws ReflectiveOperationException {
        assertThat(Home.filesIn(PAGES, ".md"))
                .hasSameElementsAs(
                        panels().stream().map(panel -> pageOf(panel.form())).toList());
    }

    private static Path pageOf(Form form) {
        return PAGES.resolve(form.title().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-") + ".md");
    }
}
