package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/** Holds the manual's list of public classes against the code, and against what users store and are shown. */
class PublicClassesTest {
    private static final String CLASS_NAME = "(dev\\.proofload(?:\\.[a-z]+)*\\.[A-Z]\\w+)";

    @Test
    void everyClassThatAPlanAScriptOrTheManualNamesIsListed() throws IOException {
        List<String> named = new ArrayList<>(Texts.find(CLASS_NAME, Texts.MANUAL));
        Stream.of("src/test/resources", "../testplans/plans", "../testplans/home", "../examples")
                .flatMap(folder -> FileUtils.listFiles(new File(folder), null, true).stream())
                .map(File::toPath)
                .filter(file ->
                        file.toString().matches("(?!.*/target/).*(\\.jmx|\\.groovy|\\.java|pom\\.xml|/proofload)"))
                .forEach(file -> named.addAll(Texts.find(CLASS_NAME, Uncheck.apply(Files::readString, file))));

        named.removeIf(name -> name.startsWith("dev.proofload.junit.")); // That whole package is public.

        assertThat(listed()).containsAll(named);
    }

    @Test
    void everyListedClassAndMethodIsPublic() throws Exception {
        assertThat(listed())
                .hasSizeGreaterThan(50)
                .allSatisfy(name -> assertThat(load(name)).isPublic());
        List<String> rows = Texts.find("(?m)^(\\| `" + CLASS_NAME + "` \\|.*)$", Texts.page("compatibility"));

        assertThat(rows)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(
                                load(Texts.find(CLASS_NAME, row).get(0)).getMethods())
                        .extracting(Method::getName)
                        .containsAll(Texts.find("`(\\w+)\\(", row)));
    }

    /** A row gives one class, or a package and its elements, each of which has a panel. */
    private static List<String> listed() throws IOException {
        String page = Texts.page("compatibility");
        List<String> names = new ArrayList<>(Texts.find(CLASS_NAME, page));
        for (String row : Texts.find("(?m)^\\| (`dev\\.proofload[a-z.]*` \\|.*)$", page)) {
            List<String> words = Texts.find("`([^`]+)`", row);
            words.stream()
                    .skip(1)
                    .map(element -> words.get(0) + "." + element)
                    .forEach(element -> names.addAll(List.of(element, element + "Gui")));
        }
        return names;
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, PublicClassesTest.class.getClassLoader());
    }
}
