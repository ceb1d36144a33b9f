package dev.proofload.plan.importers.openapi;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Puts the steps in order, and passes ids on: what gives an id runs before what needs it, and deletes run last. */
final class ApiJourney {
    private final PlanNames names;
    private final ApiAccess access;
    private final IdSources sources;
    private final Map<ApiOperation, ApiStep> steps = new LinkedHashMap<>();
    private final Set<ApiOperation> begun = new HashSet<>();
    private final Map<String, String> leftOut = new LinkedHashMap<>();

    ApiJourney(ApiDescription api, List<ApiOperation> operations, PlanNames names, ApiAccess access) {
        this.names = names;
        this.access = access;
        sources = new IdSources(api, operations);
        operations.stream().filter(operation -> !isDelete(operation)).forEach(this::add);
        List<ApiOperation> order = List.copyOf(steps.keySet());
        Map<ApiOperation, Integer> newestId = new HashMap<>();
        for (ApiOperation delete :
                operations.stream().filter(ApiJourney::isDelete).toList()) {
            newestId.put(
                    delete,
                    IdSources.idsOf(delete).stream()
                            .flatMap(id -> sourcesOf(id).stream().limit(1))
                            .mapToInt(source -> order.indexOf(source.operation()))
                            .max()
                            .orElse(-1));
        }
        operations.stream()
                .filter(ApiJourney::isDelete)
                .sorted(Comparator.<ApiOperation>comparingInt(delete -> newestId.getOrDefault(delete, -1))
                        .thenComparingInt(delete -> StringUtils.countMatches(delete.path(), '/'))
                        .reversed())
                .forEach(this::add);
    }

    List<ApiStep> steps() {
        return List.copyOf(steps.values());
    }

    /** Why an operation has no step, by its name. */
    Map<String, String> leftOut() {
        return leftOut;
    }

    /** The name of the variable or parameter for an id in the step's path. */
    String pathValue(ApiStep step, IdSources.PathId id) {
        ApiOperation operation = step.operation;
        List<IdSources.PathId> ids = IdSources.idsOf(operation);
        boolean deletesIt = isDelete(operation) && id.equals(ids.get(ids.size() - 1));
        List<IdSources.Source> found = sourcesOf(id).stream()
                .filter(source -> !deletesIt || source.operation().changesData())
                .filter(source ->
                        !source.operation().equals(operation) || source.keep().isEmpty())
                .toList();
        Optional<String> kept = kept(step, id.variable(), found);
        if (kept.isPresent()) {
            return kept.get();
        }
        if (deletesIt) {
            step.notes.add("The plan does not create this record, so a parameter must name the one to delete.");
            return names.parameter(
                    "delete " + id.resource(),
                    id.variable() + " to delete",
                    "",
                    "What " + operation.name() + " deletes.");
        }
        ApiNode parameter = operation.pathParameter(id.name());
        SchemaShape shape = new SchemaShape(operation.api(), List.of(parameter.get("schema")), 0);
        String example = Stream.concat(
                        SampleValues.examples(operation.api(), parameter).stream(), shape.namedValues().stream())
                .filter(value -> !Secrets.isSecretName(id.name()))
                .findFirst()
                .map(value -> PlanNames.literal(value.isArray() ? value.path(0).asText() : value.asText()))
                .orElse("");
        return names.parameter(
                "path " + PlanNames.plain(id.variable()),
                id.variable(),
                example,
                "For {" + id.name() + "} in " + operation.path());
    }

    /** The name of the variable that an earlier step keeps for a parameter or a field, if one does. */
    Optional<String> fieldValue(ApiStep step, String field) {
        return kept(step, field + (PlanNames.isId(field) ? "" : " value"), sources.linkedTo(step.operation, field))
                .or(() -> sources.named(field).flatMap(id -> kept(step, id.variable(), sourcesOf(id))));
    }

    boolean isLinked(ApiOperation operation, String parameter) {
        return !sources.linkedTo(operation, parameter).isEmpty();
    }

    private List<IdSources.Source> sourcesOf(IdSources.PathId id) {
        try {
            return sources.of(id);
        } catch (BadInputException e) {
            // The broken reference is reported at the step whose reply it describes.
            return List.of();
        }
    }

    private Optional<String> kept(ApiStep step, String wanted, List<IdSources.Source> found) {
        for (IdSources.Source source : found) {
            boolean own = source.operation().equals(step.operation);
            if (own && !source.keep().isEmpty()) {
                // A create makes its own id, and must not take another record's.
                if (source.operation().changesData()) {
                    return Optional.empty();
                }
                continue;
            }
            add(source.operation());
            ApiStep giver = own ? step : steps.get(source.operation());
            if (giver != null) {
                String name = names.variable(source.operation().name() + " " + source.keep(), wanted);
                if (source.keep().isEmpty()) {
                    giver.scripts.add("vars.put('" + name + "', " + newId(giver.operation) + ")");
                } else {
                    giver.keep.put(name, source.keep());
                }
                Stream.of(source.doubt()).filter(doubt -> !doubt.isEmpty()).forEach(giver.notes::add);
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    /** Groovy for the id of a record that a PUT creates. */
    private static String newId(ApiOperation put) {
        List<IdSources.PathId> ids = IdSources.idsOf(put);
        SchemaShape shape = new SchemaShape(
                put.api(),
                List.of(put.pathParameter(ids.get(ids.size() - 1).name()).get("schema")),
                0);
        if (shape.isNumber()) {
            int least = shape.least("minimum", 1_000_000_000) + 1;
            return "String.valueOf(" + least + " + new Random().nextInt(" + Math.max(1, shape.most("maximum") - least)
                    + "))";
        }
        return shape.text("format").equals("uuid")
                ? "UUID.randomUUID().toString()"
                : "('a' + UUID.randomUUID().toString().replace('-', '')).take("
                        + Math.min(shape.most("maxLength"), Math.max(16, shape.least("minLength", 33))) + ")";
    }

    private void add(ApiOperation operation) {
        if (begun.add(operation)) {
            try {
                ApiStep step = new ApiStep(operation);
                new ApiRequest(step, this, names).fill(access.serverOf(operation));
                access.addCredentials(step);
                step.expectReplies();
                steps.put(operation, step);
            } catch (BadInputException e) {
                leftOut.put(operation.name(), String.valueOf(e.getMessage()));
            }
        }
    }

    private static boolean isDelete(ApiOperation operation) {
        return operation.method().equals("delete");
    }
}
