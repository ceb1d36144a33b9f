package dev.proofload.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.plan.PlanLoader;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.yaml.YamlReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.output.TeeOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;

/** Runs plans through JMeter's real engine in this JVM, one at a time. */
public final class Engine {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(5);
    private static Path home;

    private Engine() {}

    /** A run that has ended. */
    public record Outcome(RunFolder folder, JsonNode summary, String console) {
        public String verdict() {
            return summary.path("verdict").asText();
        }

        public int exitStatus() {
            return summary.path("exitStatus").asInt(-1);
        }

        public Outcome assertExit(int expected) {
            assertThat(exitStatus()).as(console).isEqualTo(expected);
            return this;
        }

        public JsonNode total() {
            return summary.path("total");
        }

        public JsonNode label(String name) {
            return summary.path("labels").path(name);
        }

        public List<String> findingCodes() {
            return summary.path("findings").findValuesAsText("code");
        }

        public String findings() {
            return String.join("\n", summary.path("findings").findValuesAsText("message"));
        }
    }

    /** Gives JMeter the home and properties it needs before any element is made. */
    public static synchronized void boot() {
        if (home != null) {
            return;
        }
        try {
            home = Files.createTempDirectory(
                    Files.createDirectories(Path.of("target").toAbsolutePath()), "jmeter");
            Files.createDirectories(home.resolve("bin"));
            for (String name : List.of("jmeter", "saveservice", "upgrade")) {
                String file = "bin/" + name + ".properties";
                try (InputStream in = Engine.class.getResourceAsStream("/" + file)) {
                    Files.copy(in, home.resolve(file));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        JMeterUtils.setJMeterHome(home.toString());
        JMeterUtils.loadJMeterProperties(home.resolve("bin/jmeter.properties").toString());
        JMeterUtils.setProperty("jmeterengine.stopfail.system.exit", "false");
        JMeterUtils.setProperty("prometheus.port", "0");
        // A test runs the tree that it built, and a benchmark's baseline has no verdict.
        JMeterUtils.setProperty("proofload.addVerdict", "false");
        // The JDK reads this once, at its first HTTP server, which may be the metrics endpoint.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        JMeterUtils.setLocale(Locale.ENGLISH);
        System.setProperty(JMeter.JMETER_NON_GUI, "true");
    }

    /** Runs a saved plan, with properties as {@code name=value}. */
    public static Outcome run(Path plan, String... properties) throws Exception {
        boot();
        FileServer.getFileServer().setBaseForScript(plan.toAbsolutePath().toFile());
        return run(
                YamlReader.isYaml(plan)
                        ? PlanLoader.load(plan)
                        : JMeter.convertSubTree(SaveService.loadTree(plan.toFile()), true),
                properties);
    }

    public static Outcome run(HashTree plan, String... properties) throws Exception {
        return run(plan, engine -> {}, properties);
    }

    /** {@code meanwhile} runs on the calling thread once the engine has been started. */
    public static synchronized Outcome run(
            HashTree plan, Consumer<StandardJMeterEngine> meanwhile, String... properties) throws Exception {
        boot();
        Properties live = JMeterUtils.getJMeterProperties();
        Map<Object, Object> before = new HashMap<>(live);
        live.setProperty("proofload.out", Files.createTempDirectory(home, "run").toString());
        for (String property : properties) {
            live.setProperty(StringUtils.substringBefore(property, "="), StringUtils.substringAfter(property, "="));
        }
        RunFolder folder = new RunFolder(Path.of(live.getProperty("proofload.out")));
        PrintStream out = System.out;
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        System.setOut(new PrintStream(new TeeOutputStream(out, console), true, StandardCharsets.UTF_8));
        StandardJMeterEngine engine = new StandardJMeterEngine();
        try {
            engine.configure(plan);
            // Not on JMeter's pool: a thread of it that a user's Stop made hands that user's HTTP connections to all
            // later users.
            FutureTask<Void> running = new FutureTask<>(engine, null);
            new Thread(null, running, "engine", 0, false).start();
            meanwhile.accept(engine);
            running.get(LONGEST_RUN.toMillis(), TimeUnit.MILLISECONDS);
        } catch (Exception | AssertionError e) {
            engine.stopTest(true);
            throw e;
        } finally {
            System.setOut(out);
            live.clear();
            live.putAll(before);
        }
        JsonNode summary =
                Files.exists(folder.summary()) ? StrictJson.read(folder.summary()) : StrictJson.missing("summary.json");
        return new Outcome(folder, summary, console.toString(StandardCharsets.UTF_8));
    }
}
