package dev.proofload.system.cli;

import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringEscapeUtils;

/** A plan as a user would bring it: two users get {@code url} three times each, under the label "Get apple". */
public final class StockPlan {
    private StockPlan() {}

    /** Writes it into a new folder, with these elements after its request. */
    public static Path with(String... elements) throws IOException {
        Path folder = Product.scratch("my pläns");
        Files.writeString(Files.createDirectories(folder.resolve("data")).resolve("words.csv"), "apple\n");
        String plan = IOUtils.resourceToString("/plans/stock.jmx", StandardCharsets.UTF_8);
        return Files.writeString(
                folder.resolve("stock.jmx"), plan.replace("<!-- further elements -->", String.join("", elements)));
    }

    /** An element with no children, and with properties given as name, value, name, value. */
    public static String element(String type, String... properties) {
        StringBuilder xml =
                new StringBuilder("<%s guiclass='TestBeanGUI' testclass='%1$s' testname='Extra'>".formatted(type));
        for (int i = 0; i < properties.length; i += 2) {
            xml.append("<stringProp name='%s'>%s</stringProp>"
                    .formatted(properties[i], StringEscapeUtils.escapeXml10(properties[i + 1])));
        }
        return xml + "</" + type + "><hashTree/>";
    }

    public static String groovy(String script) {
        return element("JSR223Sampler", "scriptLanguage", "groovy", "script", script);
    }

    static String include(String file) {
        return element("IncludeController", "IncludeController.includepath", file);
    }

    /** The text of a plan for {@link #include}. */
    static String fragment(String elements) {
        return """
                <jmeterTestPlan version='1.2' properties='5.0'><hashTree>
                <TestPlan guiclass='TestPlanGui' testclass='TestPlan' testname='Part'/><hashTree>
                <TestFragmentController guiclass='TestFragmentControllerGui' testclass='TestFragmentController' testname='Part'/>
                <hashTree>%s</hashTree></hashTree></hashTree></jmeterTestPlan>""".formatted(elements);
    }
}
