package dev.proofload.cli.demo;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The content of demos.json; docs/reference/demos.md describes the format. Whatever the file leaves out is empty.
 *
 * @param smoke the parameters of every smoke run
 */
public record DemoCatalog(Map<String, String> smoke, Map<String, Demo> demos, Map<String, PlanEntry> plans) {

    /** How to start a demo. Texts may hold {name} for a port or setting, {java}, {demos}, {plans} and {work}. Its parameters, which every plan is given against it, may also hold {pid}. */
    public record Demo(
            String description,
            List<String> command,
            Map<String, String> environment,
            Map<String, Integer> ports,
            String ready,
            List<String> addresses,
            Map<String, String> parameters,
            Map<String, Setting> settings) {}

    /** Something about a demo that a user may change, such as its heap or a planted fault. */
    public record Setting(String value, String description, List<String> choices) {}

    /**
     * What ties a shipped plan to its demo.
     *
     * @param address the parameters that name a target; giving any of them means that no demo is started
     * @param parameters what the plan is given when it runs against the demo
     * @param settings demo settings that this plan needs
     * @param smoke further parameters of this plan's smoke run
     */
    public record PlanEntry(
            String demo,
            List<String> address,
            Map<String, String> parameters,
            Map<String, String> settings,
            Map<String, String> smoke) {}

    public static DemoCatalog of(Home home) {
        Path file = home.demos().resolve("demos.json");
        try {
            return new ObjectMapper()
                    .setDefaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
                    .readValue(file.toFile(), DemoCatalog.class);
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    public Demo demo(String name) {
        Demo demo = demos.get(name);
        if (demo == null) {
            throw new BadInputException(
                    "There is no demo '" + name + "'. The demos are: " + String.join(", ", demos.keySet()) + ".");
        }
        return demo;
    }

    public Optional<PlanEntry> plan(String name) {
        return Optional.ofNullable(plans.get(name));
    }

    /** Every setting of a demo: its defaults, overridden by those of {@code given} that are settings of it. */
    public Map<String, String> settings(String demoName, Map<String, String> given) {
        Map<String, String> values = new LinkedHashMap<>();
        demo(demoName).settings().forEach((name, setting) -> {
            String value = given.getOrDefault(name, setting.value());
            if (!value.isEmpty()
                    && !setting.choices().isEmpty()
                    && !setting.choices().contains(value)) {
                throw new BadInputException("The %s demo's setting %s is '%s'; expected one of %s."
                        .formatted(demoName, name, value, String.join(", ", setting.choices())));
            }
            values.put(name, value);
        });
        return values;
    }
}
