package dev.proofload.cli.demo;

import dev.proofload.process.Child;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.process.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A demo target that is up and ready. Immutable apart from its process; any thread may use it. */
public final class RunningDemo implements AutoCloseable {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    private final String name;
    private final DemoCatalog.Demo demo;
    private final Map<String, String> values;
    private final Child process;

    /**
     * Starts a demo and waits until it is ready.
     *
     * @param given settings and ports by name; other settings keep their defaults, and other ports are free ones
     * @param moreArguments go after the demo's own command
     */
    public RunningDemo(Home home, String name, Map<String, String> given, List<String> moreArguments, Path log) {
        DemoCatalog catalog = DemoCatalog.of(home);
        this.name = name;
        demo = catalog.demo(name);
        values = new HashMap<>(catalog.settings(name, given));
        for (String port : demo.ports().keySet()) {
            values.put(port, given.getOrDefault(port, String.valueOf(Ports.free())));
        }
        Path work = temporaryFolder();
        values.put("java", Home.java());
        values.put("demos", home.demos().toString());
        values.put("plans", home.plans().toString());
        values.put("work", work.toString());

        List<String> command = new ArrayList<>();
        demo.command().stream().filter(this::isSet).map(this::fill).forEach(command::add);
        command.addAll(moreArguments);
        process = Server.start(command, fill(demo.environment()), work, log);
        Server.awaitReady(process, "The " + name + " demo", URI.create(fill(demo.ready())), log);
        values.put("pid", process.javaProcess().map(String::valueOf).orElse(""));
    }

    public String name() {
        return name;
    }

    public int port(String portName) {
        return Integer.parseInt(Objects.requireNonNull(values.get(portName), portName));
    }

    /** Where it can be reached, such as http://127.0.0.1:41234. */
    public List<String> addresses() {
        return demo.addresses().stream().map(this::fill).toList();
    }

    /** What every plan is given against it, such as where to monitor it. */
    public Map<String, String> parameters() {
        return fill(demo.parameters());
    }

    public Child process() {
        return process;
    }

    /** The texts with this demo's ports and settings put in. One that names a blank setting is left out. */
    public Map<String, String> fill(Map<String, String> texts) {
        Map<String, String> filled = new LinkedHashMap<>();
        texts.forEach((key, text) -> {
            if (isSet(text)) {
                filled.put(key, fill(text));
            }
        });
        return filled;
    }

    /** Braces around any other word stay, because plans have placeholders of their own. */
    private String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
    }

    private boolean isSet(String text) {
        return PLACEHOLDER.matcher(text).results().noneMatch(found -> "".equals(values.get(found.group(1))));
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("proofload-demo-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
