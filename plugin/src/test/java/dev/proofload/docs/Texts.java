package dev.proofload.docs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** The manual and the plugin's source, as text. */
final class Texts {
    static final Path DOCS = Path.of("../docs");
    static final Path REFERENCE = DOCS.resolve("reference");
    static final List<String> SOURCES = read(Path.of("src/main/java"), "java");
    static final String MANUAL = String.join("\n", read(DOCS, "md"));

    private Texts() {}

    /** A reference page. */
    static String page(String name) throws IOException {
        return Files.readString(REFERENCE.resolve(name + ".md"));
    }

    /** The first group of each match. */
    static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    static List<String> findInSources(String fileHas, String regex) {
        return SOURCES.stream()
                .filter(Pattern.compile(fileHas).asPredicate())
                .flatMap(source -> find(regex, source).stream())
                .distinct()
                .toList();
    }

    /** The names in code type in the first column of the tables, from this text up to the next heading. */
    static List<String> namesInTable(String page, String from) {
        return names(StringUtils.substringBefore(StringUtils.substringAfter(page, from), "\n#"));
    }

    static List<String> names(String tables) {
        return find("`([^`]+)`", String.join(" ", find("(?m)^\\| (`[^|]*)\\|", tables)));
    }

    private static List<String> read(Path folder, String ending) {
        return FileUtils.listFiles(folder.toFile(), new String[] {ending}, true).stream()
                .map(File::toPath)
                .map(file -> Uncheck.apply(Files::readString, file))
                .toList();
    }
}
