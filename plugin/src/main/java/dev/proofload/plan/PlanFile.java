package dev.proofload.plan;

import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/**
 * A plan read as the text of its {@code .jmx}, which takes neither a started JMeter nor the plan's plugins. It is parsed with jsoup
 * because JMeter saves control characters that a conforming XML parser refuses. For one thread.
 */
public final class PlanFile {
    /** One property of an element that will run. */
    public record Value(String elementClass, String elementName, String property, String text) {}

    private final Path path;
    private final Document whole;
    private final Document enabled;
    private final Map<String, Element> variables = new LinkedHashMap<>();

    public PlanFile(Path path) {
        this.path = path.toAbsolutePath().normalize();
        try {
            whole = Jsoup.parse(PlanFormats.jmxOf(path), "", Parser.xmlParser());
        } catch (IOException e) {
            throw new BadInputException("Cannot read the plan " + this.path + ": " + e, e);
        }
        if (whole.selectFirst("jmeterTestPlan > hashTree") == null) {
            throw new BadInputException(this.path + " is not a JMeter test plan: it has no <jmeterTestPlan>.");
        }
        enabled = whole.clone();
        // The jsoup in JMeter 5.6.3 misreads a list of selectors that have combinators.
        enabled.select("[enabled=false] + hashTree").remove();
        enabled.select("[enabled=false]").remove();
        for (Element variable :
                enabled.select("hashTree > :is(TestPlan, Arguments)").select("[elementType=Argument]")) {
            variables.put(property(variable, "Argument.name"), variable);
        }
    }

    public Path path() {
        return path;
    }

    public Path folder() {
        return path.resolveSibling("");
    }

    public String name() {
        return FilenameUtils.getBaseName(path.toString());
    }

    /** The comment on the Test Plan element. */
    public String description() {
        Element plan = whole.selectFirst("TestPlan");
        return plan == null ? "" : property(plan, "TestPlan.comments").strip();
    }

    /** The parameters declared as User Defined Variables, then those that elements read directly. */
    public List<PlanParameter> parameters() {
        Map<String, PlanParameter> found = new LinkedHashMap<>();
        for (Element variable : variables.values()) {
            collect(property(variable, "Argument.value"), property(variable, "Argument.desc"), found);
        }
        enabled.select("stringProp").forEach(value -> collect(value.wholeText(), "", found));
        return List.copyOf(found.values());
    }

    /** The parameters that have no default. */
    public List<String> requiredParameters() {
        Element names = variables.get(StrictPlan.REQUIRED);
        return names == null ? List.of() : StrictPlan.namesIn(property(names, "Argument.value"));
    }

    /** The parameter that supplies the whole of this text, directly or through a variable. */
    public Optional<String> parameterBehind(String text) {
        Matcher variable = Expressions.VARIABLE.matcher(text.strip());
        Element declared = variable.matches() ? variables.get(variable.group(1)) : null;
        Matcher read =
                Expressions.PARAMETER.matcher((declared == null ? text : property(declared, "Argument.value")).strip());
        return read.matches() ? Optional.of(Expressions.parameterName(read)) : Optional.empty();
    }

    /** The text properties of the enabled elements. */
    public List<Value> values() {
        List<Value> values = new ArrayList<>();
        for (Element element : enabled.select("hashTree > [testclass]")) {
            for (Element value : element.select("stringProp")) {
                values.add(
                        new Value(element.tagName(), element.attr("testname"), value.attr("name"), value.wholeText()));
            }
        }
        return values;
    }

    /** Whether an enabled element's class name, or JMeter's short name for it, matches. */
    public boolean hasElement(Pattern elementClass) {
        return enabled.select("hashTree > [testclass]").stream()
                .anyMatch(element -> elementClass.matcher(element.tagName()).matches());
    }

    /** Includes disabled elements, which a Module Controller can still run. */
    List<String> allTexts(String selector) {
        return whole.select(selector).stream().map(Element::wholeText).toList();
    }

    /** The elements' names, which JMeter evaluates like any other text. */
    List<String> allNames() {
        return whole.select("[testname]").eachAttr("testname");
    }

    private static void collect(String text, String description, Map<String, PlanParameter> found) {
        Expressions.PARAMETER.matcher(text).results().forEach(read -> {
            String name = Expressions.parameterName(read);
            found.putIfAbsent(name, new PlanParameter(name, Expressions.parameterDefault(read), description));
        });
    }

    private static String property(Element element, String name) {
        Element value = element.selectFirst("> stringProp[name=" + name + "]");
        return value == null ? "" : value.wholeText();
    }
}
