package dev.proofload.jmeter;

import static dev.proofload.docs.GeneratedPage.code;
import static dev.proofload.docs.GeneratedPage.prose;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.proofload.cli.process.Home;
import dev.proofload.docs.GeneratedPage;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every element's panel and reference page. {@code -DupdateDocs=true} rewrites the pages. */
public class ElementGuiTest {
    private static final Path PAGES = Path.of("../docs/elements");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> location.contains("/jmeter/"))
            .importPackages("dev.proofload");

    public static List<ElementGui> panels() throws ReflectiveOperationException {
        Engine.boot();
        List<ElementGui> panels = new ArrayList<>();
        for (var type : CLASSES) {
            if (type.isAssignableTo(ElementGui.class)
                    && !Modifier.isAbstract(type.reflect().getModifiers())) {
                panels.add((ElementGui) type.reflect().getConstructor().newInstance());
            }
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
        page.append("| Field | Name in the `.jmx` | Default | Meaning |\n|---|---|---|---|\n");
        for (Field<?> field : form.fields()) {
            String choices = field.choices().stream()
                    .filter(StringUtils::isNotEmpty)
                    .map(GeneratedPage::code)
                    .collect(Collectors.joining(", "));
            page.append("| " + field.label() + " | " + code(field.key()) + " | " + code(field.initialText()) + " | "
                    + prose(field.help()) + (choices.isEmpty() ? "" : " Choices: " + choices + ".")
                    + (field.missingText().equals(field.defaultText())
                            ? ""
                            : " A plan that lacks the field has " + code(field.missingText()) + ".")
                    + " |\n");
        }
        GeneratedPage.assertHolds(pageOf(form), page.toString());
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
