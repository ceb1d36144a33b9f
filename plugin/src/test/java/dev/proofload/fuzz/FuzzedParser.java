package dev.proofload.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.atomicity.Journal;
import dev.proofload.atomicity.read.ParticipantsFile;
import dev.proofload.har.Har;
import dev.proofload.har.Recording;
import dev.proofload.importing.StoredResults;
import dev.proofload.monitor.resources.MetricsPageFuzzing;
import dev.proofload.mqtt.accounting.StampFuzzing;
import dev.proofload.report.ConsoleReport;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.ParticipantFields;
import dev.proofload.vaadin.protocol.UidlFuzzing;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.Summary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** The parsers that we wrote. Each must read any bytes or refuse them in words; whatever else it throws is a defect. */
public enum FuzzedParser {
    LIMITS(FuzzedParser::limits),
    LOCATOR(FuzzedParser::locator),
    UIDL(UidlFuzzing::read),
    USERS_CSV(bytes -> Account.readAll(fileOf(bytes), Encoding.UTF_8)),
    JTL_CSV(FuzzedParser::results),
    JTL_XML(FuzzedParser::results),
    APACHE_BENCH(FuzzedParser::results),
    PROMETHEUS(MetricsPageFuzzing::read),
    MQTT_STAMP(StampFuzzing::read),
    JOURNAL(FuzzedParser::journal),
    PARTICIPANTS(FuzzedParser::participants),
    HAR(FuzzedParser::har);

    static final String PROPERTY = "fuzzed.parser";

    private static Path file;

    private final IOConsumer<byte[]> reader;

    FuzzedParser(IOConsumer<byte[]> reader) {
        this.reader = reader;
    }

    /** Jazzer's entry. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        valueOf(System.getProperty(PROPERTY)).read(bytes);
    }

    /** Answers false when the bytes were refused. */
    boolean read(byte[] bytes) throws IOException {
        try {
            reader.accept(bytes);
            return true;
        } catch (BadInputException refused) {
            return false;
        }
    }

    /** Where fuzzing starts: examples named good-*, and the inputs that once broke this parser. */
    Path inputs() {
        return Path.of(
                "src/test/resources/fuzz", name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    private static void limits(byte[] bytes) {
        // A run stores its limits as text, and reads them again to judge.
        for (Limit limit : Limits.parse(new String(bytes, UTF_8))) {
            assertThat(Limits.parse(limit.text())).containsExactly(limit);
        }
    }

    private static void locator(byte[] bytes) {
        Locator locator = Locator.parse(new String(bytes, UTF_8), name -> "the \"" + name + "\" >> $");
        // Messages show locators for users to paste.
        assertThat(Locator.parse(locator.toString(), name -> null)).isEqualTo(locator);
    }

    private static void results(byte[] bytes) throws IOException {
        Aggregate aggregate = new Aggregate();
        RunInfo info = StoredResults.of(fileOf(bytes)).read(aggregate::add);
        Summary summary = Judge.judge(info, aggregate);
        ConsoleReport.render(summary);
        SummaryJson.render(summary);
    }

    private static void journal(byte[] bytes) throws IOException {
        Path journal = fileOf(bytes);
        try {
            Journal.read(journal, line -> assertThat(line).isNotNull());
        } catch (IOException damaged) {
            throw new BadInputException("The journal is damaged.", damaged);
        }
    }

    private static void participants(byte[] bytes) throws IOException {
        List<DeclaredParticipant> all = ParticipantsFile.read(
                fileOf(bytes), Map.of(), name -> Optional.of("1").filter(value -> name.length() % 2 == 0));
        all.forEach(declared -> ParticipantFields.FORM.fields().forEach(declared::get));
    }

    private static void har(byte[] bytes) throws IOException {
        try (Recording recording = Har.read("fuzzed.har", new ByteArrayInputStream(bytes), Encoding.UTF_8)) {
            Converter.convert(recording, "fuzzed", List.of());
        }
    }

    private static Path fileOf(byte[] bytes) throws IOException {
        if (file == null) {
            file = Files.createTempFile(Path.of("target"), "fuzzed", "");
        }
        return Files.write(file, bytes);
    }
}
