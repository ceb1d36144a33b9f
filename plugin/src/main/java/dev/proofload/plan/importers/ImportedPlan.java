package dev.proofload.plan.importers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.plan.PlanFormats;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** A plan of HTTP journeys while it is imported. It runs one user once, until it is given a load. For one thread. */
public final class ImportedPlan {
    private static final String NEW_SESSIONS = """
            element: CookieManager
            name: A new session in each loop
            gui: CookiePanel
            properties:
              CookieManager.clearEachIteration: true
            """;

    private final ImportedParameters parameters = new ImportedParameters();
    private final List<ImportedJourney> journeys = new ArrayList<>();
    private final Map<String, String> http = new LinkedHashMap<>();
    private final Map<String, String> uploads = new LinkedHashMap<>();
    private final List<String> unique;
    private final Set<String> madeUnique = new HashSet<>();
    private boolean startsSessions;

    /** To each of these typed texts, every user and loop adds letters of its own. */
    public ImportedPlan(List<String> unique) {
        this.unique = unique.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    public ImportedJourney addJourney(String name, EarlierReplies replies) {
        ImportedJourney journey = new ImportedJourney(this, name, replies);
        journeys.add(journey);
        return journey;
    }

    public List<ImportedJourney> journeys() {
        return journeys;
    }

    public ImportedParameters parameters() {
        return parameters;
    }

    /** The fields under the plan's {@code http}. */
    public Map<String, String> http() {
        return http;
    }

    /** Has each loop start without cookies, as the recording did. */
    public void startSessions() {
        startsSessions = true;
    }

    List<String> unique() {
        return unique;
    }

    void madeUnique(String text) {
        madeUnique.add(text);
    }

    public boolean hasMadeUnique(String text) {
        return madeUnique.contains(text);
    }

    /** The path, from the plan's folder, at which the content will be saved. */
    String upload(String fileName, String content) {
        String name = StringUtils.right(fileName.replaceAll("[^\\w.-]|^\\.", "_"), 80);
        String path = "uploads/" + name;
        for (int use = 2; !uploads.getOrDefault(path, content).equals(content); use++) {
            path = "uploads/" + use + "-" + name;
        }
        uploads.put(path, content);
        return path;
    }

    /** Writes the plan, and the files that it uploads unless they exist. No weights mean equal ones. */
    public void write(Path file, List<Integer> weights) {
        nameSteps();
        PlanFormats.write(file, document(journeys, weights));
        uploads.forEach((path, content) -> {
            if (!Files.exists(file.resolveSibling(path))) {
                PlanFormats.write(file.resolveSibling(path), content);
            }
        });
    }

    /** A name is a label in the results, so no two steps may share one. */
    private void nameSteps() {
        Set<String> taken = new HashSet<>();
        for (ImportedJourney journey : journeys) {
            for (ImportedStep step : journey.steps()) {
                String own =
                        StringUtils.normalizeSpace(parameters.shown(step.name()).replace('\\', '/'));
                String wanted = (journeys.size() > 1 ? journey.name() + " - " : "")
                        + StringUtils.abbreviateMiddle(own, "...", 80);
                String name = wanted;
                for (int use = 2; !taken.add(name); use++) {
                    name = wanted + " (" + use + ")";
                }
                step.setName(name);
            }
        }
    }

    /** The plan with just these of its journeys. */
    public YamlValue document(List<ImportedJourney> chosen, List<Integer> weights) {
        Map<String, YamlValue> headers = sharedHeaders();
        Map<String, YamlValue> defaults = new LinkedHashMap<>();
        defaults.put("base", YamlValue.text(Expressions.variable(ImportedParameters.URL)));
        http.forEach((key, value) -> defaults.put(key, YamlValue.text(value)));
        if (!headers.isEmpty()) {
            defaults.put(RequestKeys.HEADERS, YamlValue.map(headers));
        }
        Map<String, YamlValue> plan = new LinkedHashMap<>();
        plan.put("proofload", YamlValue.text("1"));
        plan.put("parameters", YamlValue.map(parameters.declared()));
        plan.put("load", YamlReader.read("load", "{threadCount: 1, rampUpPeriod: 0}"));
        plan.put("http", YamlValue.map(defaults));
        if (startsSessions) {
            plan.put("elements", YamlValue.list(List.of(YamlReader.read("elements", NEW_SESSIONS))));
        }
        List<YamlValue> mix = new ArrayList<>();
        for (ImportedJourney journey : chosen) {
            Map<String, YamlValue> keys = new LinkedHashMap<>();
            keys.put("name", YamlValue.text(journey.name()));
            if (!weights.isEmpty()) {
                keys.put("weight", YamlValue.text(weights.get(mix.size()).toString()));
            }
            keys.put("steps", journey.toYaml(headers.keySet()));
            mix.add(YamlValue.map(keys));
        }
        plan.put(
                mix.size() > 1 ? "journeys" : "steps",
                mix.size() > 1 ? YamlValue.list(mix) : chosen.get(0).toYaml(headers.keySet()));
        return YamlValue.map(plan);
    }

    /** The plain headers that every step has alike. */
    private Map<String, YamlValue> sharedHeaders() {
        List<JsonNode> all = journeys.stream()
                .flatMap(journey -> journey.steps().stream())
                .map(step -> step.keys().path(RequestKeys.HEADERS))
                .toList();
        Map<String, YamlValue> shared = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> header : all.get(0).properties()) {
            String value = header.getValue().asText();
            if (all.size() > 1
                    && value.matches("[^$\\\\]+")
                    && parameters.hideIn(value).equals(value)
                    && all.stream()
                            .allMatch(other -> other.path(header.getKey()).equals(header.getValue()))) {
                shared.put(header.getKey(), YamlValue.text(value));
            }
        }
        return shared;
    }
}
