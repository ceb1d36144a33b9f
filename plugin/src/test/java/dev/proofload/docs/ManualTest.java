package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Holds the manual's size and its links. The system tests' TranscriptsTest runs its examples. */
class ManualTest {
    private static final Set<String> FOR_CONTRIBUTORS = Set.of("architecture.md", "testing.md");

    @Test
    void theGuidesHaveAtMost15000Words() {
        int words = pagesIn(Texts.DOCS, false)
                .filter(page -> !FOR_CONTRIBUTORS.contains(page.getFileName().toString()))
                .mapToInt(page -> StringUtils.split(read(page)).length)
                .sum();

        assertThat(words).as("move edge rules to docs/reference").isBetween(1, 15_000);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() {
        List<String> broken = new ArrayList<>();
        Stream.concat(Stream.of(Path.of("../README.md")), pagesIn(Texts.DOCS, true))
                .forEach(page -> linksIn(page).stream()
                        .filter(link -> !leadsSomewhere(page, link))
                        .forEach(link -> broken.add(page + ": " + link)));

        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageIsInAnIndex() {
        List<Path> listed = Stream.of(Texts.DOCS, Texts.REFERENCE)
                .flatMap(folder -> linksIn(folder.resolve("README.md")).stream().map(folder::resolve))
                .map(Path::normalize)
                .toList();

        assertThat(Stream.of(Texts.DOCS, Texts.REFERENCE, Texts.DOCS.resolve("tutorials"))
                        .flatMap(folder -> pagesIn(folder, false))
                        .filter(page -> !page.endsWith("README.md")))
                .isNotEmpty()
                .isSubsetOf(listed);
    }

    private static boolean leadsSomewhere(Path page, String link) {
        String file = StringUtils.substringBefore(link, "#");
        String anchor = StringUtils.substringAfter(link, "#");
        Path target = file.isEmpty() ? page : page.resolveSibling(file);
        return Files.exists(target) && (anchor.isEmpty() || anchorsIn(target).contains(anchor));
    }

    private static List<String> linksIn(Path page) {
        return Texts.find("\\]\\(([^):\\s]+)\\)", withoutCode(page));
    }

    /** By GitHub's rule. */
    private static List<String> anchorsIn(Path page) {
        return Texts.find("(?m)^#+ (.*)", withoutCode(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
                .map(heading -> heading.replace(' ', '-'))
                .toList();
    }

    private static String withoutCode(Path page) {
        return read(page).replaceAll("(?s)```.*?```", "");
    }

    private static Stream<Path> pagesIn(Path folder, boolean below) {
        return FileUtils.listFiles(folder.toFile(), new String[] {"md"}, below).stream()
                .map(File::toPath);
    }

    private static String read(Path page) {
        return Uncheck.apply(Files::readString, page);
    }
}
