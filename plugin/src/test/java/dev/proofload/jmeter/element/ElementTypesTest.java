package dev.proofload.jmeter.element;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.proofload.jmeter.element.gui.ElementGui;
import dev.proofload.settings.Field;
import dev.proofload.testing.Engine;
import java.lang.reflect.Modifier;
import java.util.List;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.Test;

class ElementTypesTest {
    static List<ElementType> types() {
        Engine.boot();
        return ElementTypes.all();
    }

    @Test
    void everyPanelBelongsToOneTypeWithANameOfItsOwn() {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> location.contains("Gui.class"))
                .importPackages("dev.proofload");

        assertThat(types())
                .extracting(ElementType::panelClassName)
                .containsExactlyInAnyOrderElementsOf(classes.stream()
                        .filter(type -> type.isAssignableTo(ElementGui.class))
                        .filter(type -> !Modifier.isAbstract(type.reflect().getModifiers()))
                        .map(JavaClass::getName)
                        .toList());
        assertThat(types())
                .extracting(ElementType::name)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*"));
    }

    @Test
    void aNewElementHasTheStrictDefaultOfEveryField() {
        assertThat(types()).allSatisfy(type -> {
            TestElement element = type.create();
            assertThat(element).isExactlyInstanceOf(type.elementClass());
            type.mainField().ifPresent(main -> assertThat(type.form().fields()).contains(main));
            for (Field<?> field : type.form().fields()) {
                assertThat(element.getPropertyAsString(field.key()))
                        .isIn(field.initialText(), field.initialText().equals(field.impliedText()) ? "" : null);
            }
        });
    }
}
