package dev.proofload.plan;

import dev.proofload.settings.Encoding;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The properties that a plan may read, with its script files and the plans that it includes. Where the text leaves
 * doubt, the answer is that it may, because a property that is really read must never be refused.
 */
public final class PropertyReads {
    /** Group 2 is there when the name goes on with a value worked out in the run. */
    private static final Pattern FUNCTION = Pattern.compile("__(?:P|property|isPropDefined)\\(([^,)$]*)(\\$)?");

    private static final Pattern LOOK_UP = Pattern.compile(
            "(?:props\\s*\\??\\.\\s*(?:get\\w*|containsKey)\\s*\\(|props\\s*\\[|getProp(?:erty|Default)\\s*\\()"
                    + "\\s*[\"']([^\"'$]*)(\\$|[\"']\\s*\\+)?");
    private static final Pattern USES_PROPERTIES = Pattern.compile("\\bprops\\b|getProp|getJMeterProperties");
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern DOTTED_WORD = Pattern.compile("\\w[\\w.-]*");
    private static final String SCRIPT_FILES = "[testclass~=^(JSR223|BeanShell|BSF)] > stringProp[name~=(?i)filename$]";

    private final Set<String> names = new HashSet<>();
    private final Set<String> prefixes = new HashSet<>();
    private final Set<String> scriptWords = new HashSet<>();
    private final Set<Path> visited = new HashSet<>();
    private final Path planFolder;

    public PropertyReads(PlanFile plan) {
        planFolder = plan.folder();
        scan(plan);
    }

    /** The names that are certainly read. */
    public Set<String> names() {
        return Set.copyOf(names);
    }

    public boolean mayRead(String name) {
        return names.contains(name)
                || scriptWords.contains(name)
                || prefixes.stream().anyMatch(name::startsWith);
    }

    private void scan(PlanFile plan) {
        if (!visited.add(plan.path())) {
            return;
        }
        plan.allTexts("stringProp").forEach(this::scan);
        plan.allNames().forEach(this::scan);
        plan.allTexts(SCRIPT_FILES)
                .forEach(name -> find(name).map(PropertyReads::read).ifPresent(this::scan));
        plan.allTexts("stringProp[name=IncludeController.includepath]")
                .forEach(name -> find(name).ifPresent(file -> scan(new PlanFile(file.toPath()))));
    }

    private void scan(String text) {
        Stream.of(FUNCTION, LOOK_UP)
                .flatMap(pattern -> pattern.matcher(text).results())
                .forEach(read -> (read.group(2) == null ? names : prefixes)
                        .add(read.group(1).strip()));
        if (USES_PROPERTIES.matcher(text).find()) {
            Stream.of(WORD, DOTTED_WORD)
                    .flatMap(pattern -> pattern.matcher(text).results())
                    .forEach(word -> scriptWords.add(word.group()));
        }
    }

    /** Plans often lead a path with an expression for their own folder. */
    private Optional<File> find(String name) {
        return Stream.of(
                        new File(name.strip()),
                        new File(
                                planFolder.toFile(),
                                name.replaceFirst("^.*}", "").strip()))
                .filter(File::isFile)
                .findFirst();
    }

    private static String read(File script) {
        try {
            // JMeter reads the script itself. Here only its names matter, and in this encoding no byte is bad.
            return new Encoding("ISO-8859-1").read(script.toPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
