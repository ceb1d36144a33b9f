package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.atomicity.Journal;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.check.WriteStatus;
import dev.proofload.cli.Main;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Metric;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.sections.Section;
import dev.proofload.verdict.Limits;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Holds the manual's lists against the code. ElementGuiTest, ParametersPageTest and SeriesPageTest hold the others. */
class ReferenceTest {
    @Test
    void findingsAreThoseThatTheCodeReports() throws IOException {
        List<String> codes = new ArrayList<>();
        codes.addAll(
                Texts.findInSources(
                        "Finding",
                        "(?:Finding\\.\\w+\\(|Effect\\.\\w+,|effect(?:\\(\\))?,|String (?:INTERRUPTED|SET_UP_FAILED|TEAR_DOWN_FAILED) =)\\s*\"([a-z0-9-]+)\"[,;]"));
        codes.addAll(Texts.findInSources("class MqttFindings", "\"(mqtt-[a-z0-9-]+)\""));
        Stream.of(Role.BACKGROUND, Role.TRANSACTION).forEach(role -> codes.add(role + "-failed"));
        WriteStatus.ANOMALIES.forEach(kind ->
                codes.add("write-" + kind.name().toLowerCase(Locale.ROOT).replace('_', '-')));

        assertThat(Texts.names(Texts.page("findings"))).hasSameElementsAs(codes);
    }

    @Test
    void eachFindingHasTheEffectThatItsRowGives() throws IOException {
        List<String> rows = Texts.page("findings").lines().toList();
        for (String effect : List.of("fail", "inconclusive", "note")) {
            assertThat(Texts.findInSources("", "Finding\\." + effect + "\\(\\s*\"([a-z0-9-]+)\","))
                    .isNotEmpty()
                    .allSatisfy(code -> assertThat(rows)
                            .as(code + " is " + effect)
                            .anyMatch(row -> row.matches("\\|[^|]*`" + code + "`[^|]*\\|[^|]*" + effect + ".*")));
        }
    }

    @Test
    void errorKindsAreThoseOfASummary() throws IOException {
        assertThat(Texts.namesInTable(Texts.page("verdict"), "| Error kind |"))
                .hasSameElementsAs(
                        Stream.of(ErrorKind.values()).map(ErrorKind::toString).toList());
    }

    @Test
    void limitMetricsAreThoseThatALimitMayName() throws IOException {
        List<String> ofFeatures = Section.all().stream()
                .flatMap(section -> section.metrics().stream())
                .map(Metric::name)
                .map(name -> name.replace("*", "NAME").replaceFirst("\\.(mean|max|p\\d\\d)$", ".FIGURE"))
                .toList();
        List<String> ofSamples = Texts.namesInTable(Texts.page("verdict"), "| Metric |");

        assertThat(Texts.namesInTable(Texts.page("metrics"), "## In limits")).hasSameElementsAs(ofFeatures);
        assertThat(ofSamples).containsAll(Texts.findInSources("class SampleMetrics", "case \"(\\w+)\""));
        assertThat(ofSamples)
                .allSatisfy(name -> assertThat(Limits.parse(name.replace("N", "75") + " < 1"))
                        .hasSize(1));
    }

    @Test
    void everyCommandOptionAndPropertyIsNamed() throws IOException {
        String commands = Texts.page("commands");
        new CommandLine(Main.class).getSubcommands().forEach((name, command) -> {
            if (!name.equals("help")) {
                assertThat(commands).containsPattern("`" + name + "[ `]");
                assertThat(command.getCommandSpec().options())
                        .filteredOn(option -> !option.hidden() && !option.versionHelp())
                        .map(option -> option.longestName())
                        .as("options of " + name)
                        .allMatch(option -> Pattern.compile(option + "(?![a-z-])")
                                        .matcher(Texts.MANUAL)
                                        .find()
                                || option.equals("-J"));
            }
        });
        assertThat(
                        Texts.findInSources(
                                "",
                                "(?:getPropDefault|Properties\\(\\)\\.getProperty|JMeterUtils\\.getProperty)\\(\\s*\"(proofload\\.\\w+)\""))
                .isNotEmpty()
                .allMatch(Texts.MANUAL::contains);
    }

    @Test
    void everyFileOfARunAndEveryNameInThemIsDescribed() throws IOException {
        String results = Texts.page("results");
        assertThat(Texts.namesInTable(results, "| File |"))
                .containsAll(Texts.findInSources("record RunFolder", "path\\.resolve\\(\"([\\w.]+)\"\\)"));
        assertThat(namesIn(results))
                .containsAll(components(RunInfo.class, Interval.class, LoadStep.class, Figures.class))
                .containsAll(keysWrittenBy("class SummaryJson"))
                .containsAll(Texts.findInSources("implements Section\\b", "new SectionReport\\(\\s*\"(\\w+)\""));
        assertThat(namesIn(Texts.page("atomicity")))
                .containsAll(components(
                        Journal.Line.class,
                        Journal.Header.class,
                        Journal.Read.class,
                        Journal.Anomaly.class,
                        Write.class));
        assertThat(namesIn(Texts.page("reports"))).containsAll(keysWrittenBy("class ComparisonFiles"));
        assertThat(namesIn(Texts.MANUAL)).containsAll(keysWrittenBy("implements Section\\b"));
    }

    /** What a class puts into JSON by name, or through records of its own. */
    private static List<String> keysWrittenBy(String fileHas) {
        List<String> keys = new ArrayList<>(Texts.findInSources(fileHas, "\\.put\\w*\\(\\s*\"(\\w+)\""));
        Texts.findInSources(fileHas, "(?s)\\brecord \\w+(\\(.*?\\)) \\{")
                .forEach(header -> keys.addAll(
                        Texts.find("(\\w+)\\s*(?:,|\\)$)", header.replaceAll("<[^>]*>|@JsonUnwrapped \\w+ \\w+", ""))));
        assertThat(keys).isNotEmpty();
        return keys;
    }

    private static List<String> components(Class<?>... records) {
        return Stream.of(records)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .map(RecordComponent::getName)
                .toList();
    }

    /** The words that stand in code type. */
    private static List<String> namesIn(String text) {
        return Texts.find("(\\w+)", String.join(" ", Texts.find("(?s)`+([^`]+)`+", text)));
    }
}
