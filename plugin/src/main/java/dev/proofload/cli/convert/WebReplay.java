package dev.proofload.cli.convert;

import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.importers.web.ReplayedStep;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.plan.yaml.YamlPlanReader;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.yaml.YamlValue;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Runs a plan of HTTP steps once, as {@code run} does, and gives back what each step sent and got. */
final class WebReplay {
    private static final String FILE = "proofload.replies";
    private static final String SAVED = Stream.of(
                    "xml",
                    "label",
                    "code",
                    "message",
                    "success",
                    "assertions",
                    "saveAssertionResultsFailureMessage",
                    "samplerData",
                    "responseHeaders",
                    "responseData")
            .map(part -> "<" + part + ">true</" + part + ">")
            .collect(Collectors.joining(
                    "",
                    "<objProp><name>saveConfig</name><value class=\"SampleSaveConfiguration\">",
                    "</value></objProp>"));

    private WebReplay() {}

    /** Throws {@link BadInputException} when the run could not start. */
    static List<ReplayedStep> run(YamlValue document, ConvertOptions options) {
        PlanElement plan = YamlPlanReader.read(options.out, document);
        plan.children()
                .add(new PlanElement("ResultCollector", "SimpleDataWriter", "Replies")
                        .set("filename", Expressions.parameter(FILE, ""))
                        .set(XmlNode.parse(SAVED)));
        // Beside the plan, since the paths of its files start there.
        Path copy = options.out.resolveSibling("." + options.out.getFileName() + ".verify.jmx");
        Path folder = null;
        try {
            // The replies hold tokens. Only its owner can read this folder.
            folder = Files.createTempDirectory("proofload-verify");
            PlanFormats.write(copy, plan);
            return run(copy, folder, options);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep the replay in the temporary folder: " + e, e);
        } finally {
            FileUtils.deleteQuietly(copy.toFile());
            if (folder != null) {
                FileUtils.deleteQuietly(folder.toFile());
            }
        }
    }

    private static List<ReplayedStep> run(Path plan, Path folder, ConvertOptions options) throws IOException {
        Path replies = folder.resolve("replies.xml");
        Path console = folder.resolve("console.txt");
        Map<String, String> given = options.given().merged(List.of());
        RunRequest request = new RunRequest(plan.toString(), options.given(), List.of(), false)
                .with(FILE, replies.toString())
                .with("shape", "ramp")
                .with("threadCount", "1")
                .with("loops", "1")
                .with("thinkScale", given.getOrDefault("thinkScale", "0"));
        JMeterLauncher jmeter =
                JMeterLauncher.of(Home.current(), null, List.of(), "").inBackground(console);
        PrintStream notes = System.out;
        try (PlanRunner runner = new PlanRunner(jmeter, notes)) {
            if (runner.runInto(folder.resolve("run"), request).exitStatus() == Verdict.BAD_INPUT_STATUS
                    || !Files.exists(replies)) {
                throw new BadInputException("The plan was written, but could not be verified.\n"
                        + Encoding.UTF_8
                                .read(console)
                                .replaceAll("(?m)^(COULD NOT RUN|Report:).*", "")
                                .strip());
            }
        }
        Secrets secrets = new Secrets();
        given.forEach(secrets::add);
        return Jsoup.parse(Files.readString(replies), Parser.xmlParser()).select("testResults > *").stream()
                .map(sample -> step(sample, secrets))
                .toList();
    }

    private static ReplayedStep step(Element sample, Secrets secrets) {
        String reason = sample.select("failureMessage").text();
        String status = sample.attr("rc").matches("\\d{3}") ? "The status is " + sample.attr("rc") + ". " : "";
        String failure = sample.attr("s").equals("true")
                ? ""
                : status + StringUtils.firstNonEmpty(reason, sample.attr("rm"), "It failed.");
        String type = textOf(sample, "responseHeader")
                .lines()
                .filter(line -> StringUtils.startsWithIgnoreCase(line, "Content-Type:"))
                .map(line -> StringUtils.substringAfter(line, ":").strip())
                .findFirst()
                .orElse("");
        return new ReplayedStep(
                sample.attr("lb"),
                secrets.mask(failure),
                textOf(sample, "cookies"),
                type,
                textOf(sample, "responseData"));
    }

    private static String textOf(Element sample, String tag) {
        return sample.select(tag).stream().map(Element::wholeText).findFirst().orElse("");
    }
}
