package dev.proofload.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.samplers.SampleSaveConfiguration;
import org.apache.jmeter.save.CSVSaveService;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JtlFilesTest {
    private static final String HEADER =
            "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
                    + "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n";
    private static final String CLEAN = HEADER + """
            1800000000000,100,Open,200,OK,Users 1-1,text,true,,10,5,1,2,http://a/,9,0,1
            1800000000100,1300,Save,500,"Bad
            news",Users 1-1,text,false,,10,5,1,2,http://a/,9,0,1
            1800000001700,300,Open,200,OK,Users 1-2,text,true,,10,5,1,2,http://a/,9,0,1
            """;

    @TempDir
    Path folder;

    static Summary judge(StoredResults results) {
        Aggregate aggregate = new Aggregate();
        return Judge.judge(results.read(aggregate::add), aggregate);
    }

    static Summary judge(Path folder, String text) throws IOException {
        return judge(StoredResults.of(Files.writeString(folder.resolve("results.txt"), text)));
    }

    static Stream<Named<UnaryOperator<String>>> savedOtherwise() {
        return Stream.of(
                Named.of("as it is", text -> text),
                Named.of("no header", text -> text.substring(HEADER.length())),
                Named.of("BOM and CRLF", text -> "\uFEFF" + text.replace("\n", "\r\n")),
                Named.of("semicolons", text -> text.replace(',', ';')),
                Named.of(
                        "tabs and no header",
                        text -> text.substring(HEADER.length()).replace(',', '\t')),
                Named.of("carets", text -> text.replace(',', '^')),
                Named.of("a title and blank rows", text -> "Load test,,\n\n" + text.replace(",1\n", ",1\n,,,\n")),
                Named.of(
                        "a spreadsheet's words",
                        text -> text.replace("true", "WAHR")
                                .replace("false", "FALSE")
                                .replace("timeStamp", "Time Stamp")),
                Named.of("grouped digits", text -> text.replace(",1300,", ",\"1,300\",")),
                Named.of("no last line break", String::strip),
                Named.of("a repeated header", text -> text.replace("1800000001700", HEADER + "1800000001700")),
                Named.of("dates", text -> text.replaceAll("180000000(\\d)(\\d{3})", "2027/01/15 08:00:0$1.$2")),
                Named.of("ISO dates", text -> text.replaceAll("180000000(\\d)(\\d{3})", "2027-01-15T08:00:0$1.$2Z")),
                Named.of(
                        "old columns",
                        text -> text.substring(HEADER.length()).replace(",,10,5,1,2,http://a/,9,0,1", ",10,1,2,9")));
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void aFileSavedAnotherWayGivesTheSameFigures(UnaryOperator<String> save) throws IOException {
        Summary summary = judge(folder, save.apply(CLEAN));

        assertThat(summary.labels()).extracting(LabelRow::name).containsExactly("Open", "Save");
        assertThat(summary.total().all().sum()).isEqualTo(1700);
        assertThat(summary.total().failures()).containsOnlyKeys(ErrorKind.STATUS);
        assertThat(summary.seconds()).isEqualTo(2);
        assertThat(summary.aggregate().measured().users()).isEqualTo(2);
        assertThat(summary.findings()).extracting(Finding::code).containsExactly("limit-broken");
    }

    @Test
    void labelsInAnotherEncodingAreRefusedOrKeptApartWhereverTheyFirstAppear() throws IOException {
        String plain = "1800000000000,1,Open,true\n".repeat(5000);
        Path file = Files.writeString(
                folder.resolve("a.csv"),
                "timeStamp,elapsed,label,success\n" + plain
                        + "1800000000001,1,Größe,true\n1800000000002,1,Grüße,true\n",
                StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> judge(StoredResults.of(file)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.csv, line 5002", "-Jencoding");
        assertThat(judge(StoredResults.of(file, new Encoding("windows-1252"))).labels())
                .extracting(LabelRow::name)
                .containsExactly("Größe", "Grüße", "Open");
    }

    @Test
    void aFileCutOffWithinACharacterIsOnlyCutOff() throws IOException {
        byte[] bytes = (CLEAN + "1800000001800,5,Grö").getBytes(StandardCharsets.UTF_8);
        Summary summary =
                judge(StoredResults.of(Files.write(folder.resolve("a"), Arrays.copyOf(bytes, bytes.length - 1))));
        assertThat(summary.total().count()).isEqualTo(3);
        assertThat(summary.findings()).extracting(Finding::code).contains("file-cut");
    }

    @Test
    void timeStampsThatASpreadsheetRoundedGiveNoThroughput() throws IOException {
        Summary summary = judge(folder, CLEAN.replaceAll("18000000\\d{5}", "1.8E+12"));

        assertThat(summary.total().count()).isEqualTo(3);
        assertThat(summary.seconds()).isNaN();
        assertThat(summary.findings()).extracting(Finding::code).contains("no-time-stamps");
    }

    @Test
    void aFileCutOffGivesWhatPrecedesTheCutAndSaysSo() throws IOException {
        int lastRow = CLEAN.indexOf("1800000001700");
        for (int length = lastRow + 1; length < CLEAN.length() - 3; length++) {
            Summary summary = judge(folder, CLEAN.substring(0, length));

            assertThat(summary.total().count()).isEqualTo(2);
            assertThat(summary.findings()).extracting(Finding::code).contains("file-cut");
        }
    }

    @Test
    void gzippedFilesOfOneRunAddUpAndMayBeCutOff() throws IOException {
        Path zipped = folder.resolve("engine");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }
        Path plain = Files.writeString(folder.resolve("other"), CLEAN);
        StoredResults both = new StoredResults(
                List.of(zipped, plain), Duration.ZERO, "", Encoding.UTF_8, StoredResults.LONGEST_PAUSE);

        assertThat(judge(both).total().count()).isEqualTo(6);
        assertThat(judge(both).aggregate().measured().users()).isEqualTo(4);
        Files.write(zipped, Arrays.copyOf(Files.readAllBytes(zipped), (int) Files.size(zipped) - 12));
        assertThat(judge(both).findings()).extracting(Finding::code).contains("file-cut");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                timeStamp,elapsed,label,success,SampleCount,ErrorCount
                1800000000000,1000,A,true,100,0
                1800000001000,3000,A,false,99,7
                1800000002000,40,A,true,1,0
                1800000002000,5,B,true,1,1
                1800000002000,0,C,true,0,0
                """, """
                <testResults>
                <sample ts="1800000000000" t="1000" lb="A" s="true" sc="100" ec="0"/>
                <sample ts="1800000001000" t="3000" lb="A" s="false" sc="99" ec="7"/>
                <sample ts="1800000002000" t="40" lb="A" s="true"/>
                <sample ts="1800000002000" t="5" lb="B" s="false" sc="0" ec="0"/>
                </testResults>
                """})
    void aRowCountsForAsManySamplesAndErrorsAsItSays(String text) throws IOException {
        Summary summary = judge(folder, text);
        Map<String, Outcomes> labels = summary.aggregate().measured().tally().labels(Role.SAMPLER);
        assertThat(labels).containsOnlyKeys("A", "B");
        assertThat(summary.total().count()).isEqualTo(201);
        assertThat(summary.total().errors()).isEqualTo(8);
        assertThat(summary.seconds()).isEqualTo(2.04);
        assertThat(labels.get("A").all().mean()).isCloseTo(20.2, within(1e-9));
        assertThat(labels.get("A").all().percentile(95)).isNaN();
        assertThat(labels.get("B").all().percentile(95)).isEqualTo(5);
        assertThat(summary.findings()).extracting(Finding::code).contains("summed-rows");
    }

    @Test
    void aRowOfTotalsIsLeftOutWithANote() throws IOException {
        Summary summary = judge(folder, CLEAN + "Total,1700,,,,,,\n");

        assertThat(summary.total().count()).isEqualTo(3);
        assertThat(summary.findings()).extracting(Finding::code).containsExactly("limit-broken", "other-rows");
    }

    @Test
    void aWarmUpIsLeftOutWhenAsked() throws IOException {
        Summary summary = judge(new StoredResults(
                List.of(Files.writeString(folder.resolve("a"), CLEAN)),
                Duration.ofMillis(1500),
                "",
                Encoding.UTF_8,
                StoredResults.LONGEST_PAUSE));

        assertThat(summary.total().count()).isEqualTo(1);
        assertThat(summary.seconds()).isEqualTo(0.5);
    }

    @Test
    void aRowThatCannotBeReadIsNamedAndTheRunDoesNotPass() throws IOException {
        Summary summary = judge(folder, CLEAN.replace("1300", "slow"));

        assertThat(summary.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(summary.findings().get(0).message()).contains("line 3", "\"slow\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                  | is empty
            <html>Not found</html>              | is not a result file
            Label,# Samples,Average             | is not a result file
            timeStamp,elapsed,label             | no column "success"
            """)
    void aFileOfAnotherKindIsRefusedByName(String text, String why) {
        assertThatThrownBy(() -> judge(folder, text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(why)
                .hasMessageContaining("results.txt");
    }

    @Test
    void aTransactionsChildrenAreSamplersEvenWhenNamedAfterIt() throws IOException {
        Summary summary = judge(folder, """
                timeStamp,elapsed,label,responseMessage,threadName,success
                1800000000000,30,Order,"Number of samples in transaction : 2, number of failing samples : 0",T 1-1,true
                1800000000000,20,Order-0,OK,T 1-1,true
                1800000000000,5,Page-0,Found,T 1-1,true
                1800000000005,15,Page-1,OK,T 1-1,true
                1800000000020,10,Order-1,OK,T 1-1,true
                1800000000030,10,Step,OK,T 1-1,true
                1800000000040,10,Step-1,OK,T 1-1,true
                """);

        assertThat(summary.labels())
                .extracting(LabelRow::name)
                .containsExactly("Order", "Order-0", "Order-1", "Step", "Step-1");
        assertThat(summary.total().count()).isEqualTo(4);
    }

    @Test
    void xmlSamplesMayBeSavedUnderAClassNameAndHoldForbiddenCharacters() throws IOException {
        Summary summary = judge(folder, """
                <?xml version="1.0" encoding="UTF-8"?>
                <testResults version="1.2">
                <org.example.Result t="10" ts="1800000000000" s="true" lb="A"><responseData>&#x1f;</responseData></org.example.Result>
                <org.example.RichResult><label>B</label><success>false</success><elapsedTime>30</elapsedTime>
                  <startTime>1800000000010</startTime><assertionResults><x><failureMessage>no</failureMessage></x></assertionResults>
                </org.example.RichResult>
                <httpSample t="5" ts="1800000000040" s="true" lb="C"
                """);

        assertThat(summary.total().all().sum()).isEqualTo(40);
        assertThat(summary.total().failures()).containsOnlyKeys(ErrorKind.ASSERTION);
        assertThat(summary.findings()).extracting(Finding::code).contains("file-cut");
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void whatJMeterItselfSavesCountsAsTheLiveRunDid(boolean xml, boolean parent) throws Exception {
        Engine.boot();
        ResultCollector collector = Plans.element(new ResultCollector(), "File");
        SampleSaveConfiguration save = new SampleSaveConfiguration();
        save.setAsXml(xml);
        collector.setSaveConfig(save);
        collector.setFilename(folder.resolve("saved.jtl").toString());
        try (WebServer server = new WebServer()) {
            String ok = server.slowPage("/ok", 2);
            String moved = server.page("/moved", 302, exchange -> {
                exchange.getResponseHeaders().add("Location", ok);
                return "";
            });
            Engine.Outcome live = Engine.run(
                    Plans.plan(
                            Plans.users(Plans.transaction(
                                    "Visit", parent, Plans.get("Moved", moved), Plans.get("Home", ok))),
                            collector),
                    "threadCount=3",
                    "loops=4");

            for (Path stored : List.of(
                    folder.resolve("saved.jtl"),
                    live.folder().jtl(),
                    live.folder().path())) {
                Summary summary = judge(StoredResults.of(stored));
                assertThat(summary.labels()).extracting(LabelRow::name).containsExactly("Visit", "Home", "Moved");
                assertThat(summary.total().count()).isEqualTo(24);
                assertThat(summary.total().all().mean())
                        .isCloseTo(live.total().path("mean").asDouble(), within(1e-5));
            }
        }
    }

    @Test
    void formulasAreWrittenAsTextAndReadBackUnchanged() throws Exception {
        List<String> labels = List.of("=1+1", "+49 30", "@SUM(A1,\"b\")", "-2+3", "'=1", "' =1", "-1");
        try (WebServer server = new WebServer()) {
            String url = server.slowPage("/ok", 0);
            Engine.Outcome live = Engine.run(
                    Plans.plan(Plans.users(
                            labels.stream().map(label -> Plans.get(label, url)).toArray())),
                    "threadCount=1",
                    "loops=1");
            try (CsvReader<CsvRecord> rows =
                    CsvReader.builder().ofCsvRecord(live.folder().jtl())) {
                assertThat(rows.stream().skip(1).map(row -> row.getField(2)))
                        .containsExactly("' =1+1", "' +49 30", "' @SUM(A1,\"b\")", "' -2+3", "'=1", "' ' =1", "-1");
            }
            assertThat(judge(StoredResults.of(live.folder().jtl())).labels())
                    .extracting(LabelRow::name)
                    .containsExactlyInAnyOrderElementsOf(labels);
        }
    }

    @Test
    void formulasAndApostrophesInOtherFilesStayAsTheyAre() throws IOException {
        assertThat(judge(folder, CLEAN.replace("Open", "=1").replace("Save", "'=1"))
                        .labels())
                .extracting(LabelRow::name)
                .containsExactly("'=1", "=1");
    }

    @Property(seed = "51", tries = 60)
    void anyLabelsAndAnyOrderOverAnyLengthOfTimeAreCountedExactly(
            @ForAll @Size(min = 1, max = 300)
                    List<@net.jqwik.api.constraints.IntRange(max = 500_000_000) Integer> starts,
            @ForAll("labels") String label)
            throws IOException {
        StringBuilder text = new StringBuilder("timeStamp,elapsed,label,success\n");
        starts.forEach(start -> text.append((Runs.START + start) + "," + start % 997 + ","
                + CSVSaveService.quoteDelimiters(label, new char[] {',', '"', '\n'}) + ",true\n"));
        Path file = Files.writeString(Files.createTempFile("results", ".jtl"), text);

        Summary summary = judge(StoredResults.of(file));

        Files.delete(file);
        assertThat(summary.labels()).extracting(LabelRow::name).containsExactly(label.strip());
        assertThat(summary.total().all().sum())
                .isEqualTo(starts.stream().mapToDouble(start -> start % 997).sum());
        assertThat(summary.aggregate().timeline().points().stream()
                        .mapToLong(point -> point.slice().tally().total().count())
                        .sum())
                .isEqualTo(starts.size());
    }

    @Provide
    Arbitrary<String> labels() {
        Engine.boot();
        return Arbitraries.strings().withChars("ab ,;\"\n|é<").ofMaxLength(12);
    }
}
