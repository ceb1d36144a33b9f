package dev.proofload.plan.importers.openapi;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Which operations become steps.
 *
 * @param changes whether those that change data do
 * @param tags any of which an operation must have, unless there are none
 * @param paths one of which its path must be or lie under, unless there are none
 */
public record ApiSelection(boolean changes, List<String> tags, List<String> paths) {
    /** Throws {@link BadInputException} for a tag or a path that no operation has. */
    List<ApiOperation> matching(List<ApiOperation> all) {
        for (String tag : tags) {
            if (all.stream().noneMatch(operation -> hasTag(operation, tag))) {
                throw unknown("--tag", tag, all.stream().flatMap(operation -> operation.tags().stream()));
            }
        }
        for (String path : paths) {
            if (all.stream().noneMatch(operation -> isUnder(operation, path))) {
                throw unknown("--path", path, all.stream().map(ApiOperation::path));
            }
        }
        return all.stream()
                .filter(operation -> tags.isEmpty() || tags.stream().anyMatch(tag -> hasTag(operation, tag)))
                .filter(operation -> paths.isEmpty() || paths.stream().anyMatch(path -> isUnder(operation, path)))
                .toList();
    }

    private static boolean hasTag(ApiOperation operation, String tag) {
        return operation.tags().stream().anyMatch(tag::equalsIgnoreCase);
    }

    private static boolean isUnder(ApiOperation operation, String path) {
        return (ApiOperation.resourceOf(operation.path()) + "/")
                .startsWith(ApiOperation.resourceOf(StringUtils.prependIfMissing(path, "/")) + "/");
    }

    private static BadInputException unknown(String option, String given, Stream<String> known) {
        List<String> names = known.distinct().toList();
        return new BadInputException("no operation has " + option + " " + given + ". The file has "
                + (names.isEmpty() ? "none" : StringUtils.abbreviate(String.join(", ", names), 400)) + "."
                + NearMiss.suggestion(given, names));
    }
}
