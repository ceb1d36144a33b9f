package dev.proofload.plan.importers.openapi;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The plan for the chosen operations of an OpenAPI file. */
public final class ApiPlan {
    private static final int MOST_STEPS = 2000;

    private final ApiDescription api;
    private final PlanNames names = new PlanNames();
    private final List<String> unsure = new ArrayList<>();
    private final ApiAccess access;
    private final List<ApiStep> steps;
    private final int filteredOut;
    private final int changesLeftOut;

    /** Throws {@link BadInputException}, also when no step is left. */
    public ApiPlan(ApiDescription api, ApiSelection selection) {
        this.api = api;
        List<ApiOperation> all = operations();
        List<ApiOperation> matching = selection.matching(all);
        List<ApiOperation> chosen = matching.stream()
                .filter(operation -> selection.changes() || !operation.changesData())
                .toList();
        filteredOut = all.size() - matching.size();
        changesLeftOut = matching.size() - chosen.size();
        if (chosen.size() > MOST_STEPS) {
            throw new BadInputException("it has " + chosen.size() + " operations, and a plan takes " + MOST_STEPS
                    + ". Choose some with --tag or --path.");
        }
        access = new ApiAccess(api, chosen, names);
        ApiJourney journey = new ApiJourney(api, chosen, names, access);
        steps = journey.steps();
        journey.leftOut().forEach((name, why) -> unsure.add(name + " is left out: " + why));
        if (steps.isEmpty()) {
            throw new BadInputException(
                    !unsure.isEmpty()
                            ? "no operation can be used. " + unsure.get(0)
                            : changesLeftOut > 0
                                    ? "every operation changes data. Include them with --changes."
                                    : all.isEmpty()
                                            ? "it has no operation under \"paths\"."
                                            : "no operation has both such a tag and such a path.");
        }
    }

    public int stepCount() {
        return steps.size();
    }

    /** How many operations have none of the chosen tags or paths. */
    public int filteredOut() {
        return filteredOut;
    }

    /** How many of the others were left out because they change data. */
    public int changesLeftOut() {
        return changesLeftOut;
    }

    /** What the user should look at, in one line each. The plan has these as comments. */
    public List<String> unsure() {
        return Stream.concat(
                        unsure.stream(),
                        steps.stream()
                                .flatMap(step -> step.notes.stream().map(note -> step.operation.name() + ": " + note)))
                .map(ApiPlan::oneLine)
                .toList();
    }

    /** The parameters that have no default. */
    public List<String> required() {
        return names.parameters().entrySet().stream()
                .filter(entry -> entry.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The default of {@code url}, or empty text. */
    public String server() {
        return oneLine(names.parameters().getOrDefault("url", YamlValue.EMPTY).text());
    }

    public boolean checksSchemas() {
        return steps.stream().anyMatch(step -> !step.schemas.isEmpty());
    }

    /** Whether the checks can point into the file itself. Otherwise they need {@link ApiDescription#toJson}. */
    public boolean schemasAreInFile() {
        return steps.stream().flatMap(step -> step.schemas.stream()).allMatch(api::isInFile);
    }

    /** The plan, given the file that holds the schemas as seen from the plan's folder. */
    public YamlValue write(String schemaFile) {
        Map<String, YamlValue> plan = new LinkedHashMap<>();
        plan.put("proofload", YamlValue.text("1"));
        plan.put(
                "name",
                YamlValue.text(StringUtils.defaultIfEmpty(
                        PlanNames.label(api.root().get("info").text("title")), "API")));
        plan.put("parameters", YamlValue.map(names.parameters()));
        plan.put("load", YamlValue.map(Map.of("threadCount", YamlValue.text("1"))));
        plan.put("http", YamlValue.of(access.http(), false));
        plan.put(
                "steps",
                YamlValue.list(steps.stream()
                                .flatMap(step -> step.write(schemaFile).stream())
                                .toList())
                        .withComment(unsure.stream().map(ApiPlan::oneLine).collect(Collectors.joining("\n"))));
        return YamlValue.map(plan);
    }

    private List<ApiOperation> operations() {
        List<ApiOperation> operations = new ArrayList<>();
        api.root().get("paths").entries().forEach((path, given) -> {
            if (!path.startsWith("/")) {
                Stream.of(path)
                        .filter(key -> !key.startsWith("x-"))
                        .forEach(key -> unsure.add(key + " is left out, since a path starts with a slash."));
                return;
            }
            try {
                ApiNode item = api.resolved(given);
                ApiOperation.METHODS.stream()
                        .filter(method -> item.get(method).json().isObject())
                        .forEach(method -> operations.add(new ApiOperation(api, method, path, item)));
                if (item.get("trace").exists()) {
                    unsure.add("TRACE " + path + " is left out, since no step sends that method.");
                }
            } catch (BadInputException e) {
                unsure.add(path + " is left out: " + e.getMessage());
            }
        });
        return operations;
    }

    private static String oneLine(String text) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text.replaceAll("\\p{C}", " ")), 400);
    }
}
