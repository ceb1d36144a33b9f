package dev.proofload.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Follows a page in a new folder, as its reader would. Only the ports differ: each server that the page starts gets free ones. */
final class Terminal implements AutoCloseable {
    private static final Pattern SERVER = Pattern.compile("proofload (?:demo (\\S+)|engine --port (\\d+))");

    private final Path folder = Product.scratch("manual");
    private final Map<String, Forked> servers = new HashMap<>();
    private final Map<String, String> ports = new HashMap<>();
    private final boolean smoke;
    private final List<Transcript.Instruction> instructions;

    /** @param smoke whether runs are marked as smoke runs, which a busy machine cannot make inconclusive */
    Terminal(Path page, boolean smoke) throws IOException {
        this.smoke = smoke;
        String text = Files.readString(page);
        for (Matcher server = SERVER.matcher(text); server.find(); ) {
            List<?> usual = server.group(1) == null
                    ? List.of(server.group(2))
                    : List.copyOf(portsOf(server.group(1)).values());
            usual.forEach(port -> ports.put(port.toString(), String.valueOf(Ports.free())));
        }
        instructions = Transcript.of(text);
    }

    void save(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), withFreePorts(text));
    }

    void follow() throws IOException {
        assertThat(instructions).hasAtLeastOneElementOfType(Transcript.Type.class);
        for (Transcript.Instruction instruction : instructions) {
            if (instruction instanceof Transcript.Save save) {
                save(save.file(), save.text());
            } else if (instruction instanceof Transcript.ReplaceStep step) {
                replace(step);
            } else {
                type((Transcript.Type) instruction);
            }
        }
    }

    private void replace(Transcript.ReplaceStep step) throws IOException {
        Path file = folder.resolve(step.file());
        String first = StringUtils.substringBefore(step.text(), "\n");
        Matcher old = Pattern.compile(Pattern.quote(first) + "\n(?: {" + (first.indexOf('-') + 1) + "}.*\n)*")
                .matcher(Files.readString(file));
        assertThat(old.find()).as(first + " in " + step.file()).isTrue();
        Files.writeString(file, old.replaceFirst(Matcher.quoteReplacement(step.text())));
    }

    private void type(Transcript.Type typed) {
        Matcher server = SERVER.matcher(typed.command());
        String console;
        if (server.lookingAt()) {
            stop(server.group());
            StringBuilder line = new StringBuilder(StringUtils.substringBefore(typed.command(), " #"));
            if (server.group(1) != null) {
                portsOf(server.group(1)).forEach((name, port) -> line.append(" -J" + name + "=" + port));
            }
            Forked started = shell(line.toString()).start();
            servers.put(server.group(), started);
            started.awaitConsole("Ctrl-C");
            console = started.console();
        } else {
            Finished finished = shell(typed.command()).run();
            console = finished.assertExit(typed.exitStatus()).console();
        }
        assertThat(ShownOutput.firstMissing(typed.shown(), console))
                .as("what the page shows for `%s`, which printed:%n%s", typed.command(), console)
                .isEmpty();
    }

    /** A page that starts a server again has told its reader to stop it first. */
    private void stop(String server) {
        Forked running = servers.get(server);
        if (running != null) {
            running.signal("TERM");
            running.finish();
        }
    }

    private Command shell(String line) {
        return new Command("bash", "-c", withFreePorts(line))
                .in(folder)
                .env("PATH", Product.HOME.root().resolve("bin") + File.pathSeparator + System.getenv("PATH"))
                .env("JVM_ARGS", Command.QUICK_START + (smoke ? " -Dproofload.smoke=true" : ""));
    }

    private String withFreePorts(String text) {
        return Pattern.compile("\\b\\d{4,5}\\b")
                .matcher(text)
                .replaceAll(number -> ports.getOrDefault(number.group(), number.group()));
    }

    private static Map<String, Integer> portsOf(String demo) {
        return DemoCatalog.of(Product.HOME).demo(demo).ports();
    }

    @Override
    public void close() {
        servers.values().forEach(Forked::close);
    }
}
