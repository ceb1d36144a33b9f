package dev.proofload.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.proofload.process.Home;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzTest {
    private static final int SECONDS = Integer.getInteger("fuzzSeconds", 120);
    private static final int ROUNDS = Integer.getInteger("fuzzRounds", 100);
    private static final Pattern WORD = Pattern.compile("(?s)\"[\\w$.]*\"(?=[,}])|\\w+|.");
    private static final List<String> AWKWARD = List.of(
            "",
            "0",
            "-1",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "9".repeat(400),
            "1e999",
            "NaN",
            "null",
            "\nnull\n",
            "[]",
            "{}",
            "\"",
            "\n",
            "\0",
            "%",
            "${");

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void goodExamplesAreReadAndWhatOnceBrokeAParserNoLongerDoes(FuzzedParser parser) throws Exception {
        assertThat(Home.filesIn(parser.inputs(), "")).isNotEmpty().allSatisfy(input -> {
            byte[] bytes = Files.readAllBytes(input);
            if (input.getFileName().toString().startsWith("good")) {
                assertThat(parser.read(bytes)).as(input.toString()).isTrue();
            } else {
                assertThatCode(() -> parser.read(bytes)).as(input.toString()).doesNotThrowAnyException();
            }
        });
    }

    /** Far shallower than Jazzer, but quick enough for every run. */
    @ParameterizedTest
    @EnumSource
    void examplesWithAwkwardWordsInThemBreakNothing(FuzzedParser parser) throws IOException {
        Random random = new Random(1);
        for (Path input : Home.filesIn(parser.inputs(), "")) {
            List<String> words = WORD.matcher(Files.readString(input, StandardCharsets.ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            for (int round = 0; round < ROUNDS; round++) {
                List<String> changed = new ArrayList<>(words);
                for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                    List<String> from = random.nextInt(4) == 0 ? words : AWKWARD;
                    changed.set(random.nextInt(changed.size()), from.get(random.nextInt(from.size())));
                }
                String text = String.join("", changed);
                assertThatCode(() -> parser.read(text.getBytes(StandardCharsets.ISO_8859_1)))
                        .as("%s", text)
                        .doesNotThrowAnyException();
            }
        }
    }

    /** An input that breaks the parser is left in target/fuzz. Once that is mended, add it to the parser's inputs. */
    @Tag("release")
    @TestFactory
    List<DynamicTest> jazzerFindsNothing() {
        ExecutorService cores =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        List<DynamicTest> tests = new ArrayList<>();
        for (FuzzedParser parser : FuzzedParser.values()) {
            Future<?> fuzzing = cores.submit(() -> {
                fuzz(parser);
                return parser;
            });
            tests.add(DynamicTest.dynamicTest(parser.name(), fuzzing::get));
        }
        cores.shutdown();
        return tests;
    }

    private static void fuzz(FuzzedParser parser) throws Exception {
        Path folder = Path.of("target/fuzz").resolve(parser.inputs().getFileName());
        Path grown = Files.createDirectories(folder.resolve("grown"));
        Path log = folder.resolve("jazzer.log");
        Process jazzer = new ProcessBuilder(
                        Home.java(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-D" + FuzzedParser.PROPERTY + "=" + parser,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + FuzzedParser.class.getName(),
                        "--instrumentation_includes=dev.proofload.**",
                        // A participants file holds regular expressions on purpose.
                        "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
                        "--reproducer_path=" + folder,
                        "-artifact_prefix=" + folder + "/",
                        "-max_total_time=" + SECONDS,
                        "-timeout=60",
                        grown.toString(),
                        parser.inputs().toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            jazzer.waitFor(SECONDS + 600L, TimeUnit.SECONDS);
        } finally {
            jazzer.destroyForcibly().waitFor();
        }

        String said = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        assertThat(jazzer.exitValue()).as(StringUtils.right(said, 6000)).isZero();
        assertThat(said).containsPattern("Done \\d{3,} runs");
    }
}
