package dev.proofload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.importing.StoredResults;
import dev.proofload.jmeter.element.gui.ElementGui;
import dev.proofload.jmeter.element.gui.ElementGuiTest;
import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.PlanLoader;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.yaml.Essence;
import dev.proofload.process.Home;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.settings.Field;
import dev.proofload.testing.Engine;
import dev.proofload.verdict.Judge;
import groovy.lang.GroovyShell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.SearchByClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What users stored with an earlier release must open in this one. These fixtures are never changed, only added to. */
class StoredFormatsTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

    @Test
    void aRunsFolderGivesTheFiguresItGaveWhenItWasWritten() throws IOException {
        Path folder = FORMAT_1.resolve("run");

        JsonNode now = summaryOf(folder);

        JsonNode then =
                new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
        assertThat(then.at("/total/errors").asInt()).isPositive();
        assertContains(now, then, "");
    }

    @Test
    void aFolderWithFaultsGivesTheFaultsThatItGaveWhenItWasWritten() throws IOException {
        Path folder = Path.of("src/test/resources/stored-faults");

        JsonNode now = summaryOf(folder);

        assertContains(
                now.at("/faults/0"),
                new ObjectMapper()
                        .readTree(folder.resolve("faults.json").toFile())
                        .get(0),
                "");
        assertThat(now.path("limits").findValuesAsText("verdict")).containsExactly("fail", "pass", "pass");
    }

    @Test
    void aPlanWithEveryElementOpensAndEachOfItsFieldsIsStillRead() throws Exception {
        Engine.boot();
        SearchByClass<TestElement> elements = new SearchByClass<>(TestElement.class);
        for (String plan : List.of("every-element.jmx", "recorded.jmx")) {
            SaveService.loadTree(FORMAT_1.resolve(plan).toFile()).traverse(elements);
        }
        for (Path plan : Home.filesIn(Path.of("src/test/resources/stored-elements"), ".jmx")) {
            SaveService.loadTree(plan.toFile()).traverse(elements);
        }

        assertThat(elements.getSearchResults().stream()
                        .map(element -> element.getPropertyAsString(TestElement.GUI_CLASS)))
                .as("a new element needs a fixture in stored-elements/")
                .containsAll(ElementGuiTest.panels().stream()
                        .map(panel -> panel.getClass().getName())
                        .toList());

        assertEachFieldIsRead(elements);
    }

    @Test
    void aYamlPlanGivesTheElementsThatItGaveWhenItWasWritten() {
        Path folder = Path.of("src/test/resources/stored-yaml");
        PlanElement then = PlanFormats.read(folder.resolve("every-key.jmx"));

        assertThat(Essence.ofTree(PlanFormats.read(folder.resolve("every-key.yaml"))))
                .isEqualTo(Essence.ofTree(then));
        assertThat(then.all()).hasSizeGreaterThan(30);
    }

    static List<Path> releasedPlans() {
        List<Path> plans = Home.filesIn(FORMAT_1.resolve("plans"), ".jmx");
        assertThat(plans).as("the 13 shipped plans and a converted one").hasSize(14);
        return plans;
    }

    /** ReleasedPlansTest runs them. */
    @ParameterizedTest
    @MethodSource("releasedPlans")
    void aReleasedPlanLoadsAndEachOfItsFieldsIsStillRead(Path plan) throws IOException {
        Engine.boot();
        SearchByClass<TestElement> elements = new SearchByClass<>(TestElement.class);

        PlanLoader.load(plan.toAbsolutePath()).traverse(elements);

        assertEachFieldIsRead(elements);
    }

    /** They are compiled statically, so a class or method of ours that is gone is an error here. */
    @Test
    void theReleasedScriptsCompile() {
        assertThat(Home.filesIn(FORMAT_1.resolve("plans/scripts"), ".groovy"))
                .hasSize(4)
                .allSatisfy(script ->
                        assertThat(new GroovyShell().parse(script.toFile())).isNotNull());
    }

    private static JsonNode summaryOf(Path folder) throws IOException {
        Aggregate aggregate = new Aggregate();
        RunInfo info = StoredResults.of(folder).read(aggregate::add);
        return new ObjectMapper().readTree(SummaryJson.render(Judge.judge(info, aggregate)));
    }

    private static void assertEachFieldIsRead(SearchByClass<TestElement> elements) {
        assertThat(elements.getSearchResults())
                .filteredOn(element -> element.getClass().getName().startsWith("dev.proofload"))
                .hasSizeGreaterThan(2)
                .allSatisfy(element -> {
                    Object panel = Class.forName(element.getPropertyAsString(TestElement.GUI_CLASS))
                            .getConstructor()
                            .newInstance();
                    List<String> stored = new ArrayList<>();
                    element.propertyIterator().forEachRemaining(property -> stored.add(property.getName()));
                    stored.removeIf(name -> name.matches("(TestElement|HTTPsampler)\\..*|TestPlan\\.comments"));
                    assertThat(((ElementGui) panel).form().fields())
                            .extracting(Field::key)
                            .containsAll(stored);
                });
    }

    /** Names may be added and wording may change; figures, codes and the verdict stay. */
    private static void assertContains(JsonNode now, JsonNode then, String path) {
        if (then.isContainerNode()) {
            then.fieldNames()
                    .forEachRemaining(name -> assertContains(now.path(name), then.get(name), path + "/" + name));
            for (int index = 0; then.isArray() && index < then.size(); index++) {
                assertContains(now.path(index), then.get(index), path + "/" + index);
            }
        } else if (!path.endsWith("message") && !path.endsWith("conclusion")) {
            assertThat(now).as(path).isEqualTo(then);
        }
    }
}
