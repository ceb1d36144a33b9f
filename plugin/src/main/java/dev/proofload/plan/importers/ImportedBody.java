package dev.proofload.plan.importers;

import dev.proofload.har.NameValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A request's body: a text, a multipart form, or a file.
 *
 * @param files for each field, a path and its options as a step's {@code files} takes them
 */
public record ImportedBody(String text, List<NameValue> parts, List<NameValue> files, String file) {
    public static final ImportedBody NONE = ofText("");

    private static final Pattern BOUNDARY = Pattern.compile("(?i)multipart/form-data.*boundary=\"?([^\";]+).*");
    private static final Pattern NAME = Pattern.compile("(?i)[; ]name=(?:\"([^\"]*)\"|([^;\\s]+))");
    private static final Pattern FILE_NAME = Pattern.compile("(?i)filename=\"([^\"]*)\"");
    private static final Pattern TYPE = Pattern.compile("(?im)^content-type: *([\\w.+/-]+)");

    /** Gives the path of a file that was uploaded with this name, and with this content as far as it was recorded. */
    public interface Uploads {
        String pathOf(String name, String content);
    }

    public static ImportedBody ofText(String text) {
        return new ImportedBody(text, List.of(), List.of(), "");
    }

    /** Takes a multipart form apart, since each request needs a boundary that its values do not hold. */
    public static ImportedBody of(String type, String text, Uploads uploads) {
        Matcher boundary = BOUNDARY.matcher(type);
        if (!boundary.matches()) {
            return ofText(text);
        }
        // The copy of a command for cmd has lost its carriage returns.
        String line = text.contains(boundary.group(1) + "\r\n") ? "\r\n" : "\n";
        List<NameValue> parts = new ArrayList<>();
        List<NameValue> files = new ArrayList<>();
        for (String part : StringUtils.splitByWholeSeparator(line + text, line + "--" + boundary.group(1))) {
            String head = StringUtils.substringBefore(part, line + line);
            String content = StringUtils.substringAfter(part, line + line);
            Matcher name = NAME.matcher(head);
            if (!name.find()) {
                continue;
            }
            String field = Objects.requireNonNullElse(name.group(1), name.group(2));
            Matcher file = FILE_NAME.matcher(head);
            Matcher partType = TYPE.matcher(head);
            if (!file.find()) {
                parts.add(new NameValue(field, content));
            } else if (!file.group(1).isEmpty()) {
                String path = uploads.pathOf(file.group(1), content);
                files.add(new NameValue(
                        field,
                        path
                                + (partType.find() ? "; type=" + partType.group(1) : "")
                                + (path.endsWith("/" + file.group(1)) ? "" : "; filename=" + file.group(1))));
            }
        }
        return parts.isEmpty() && files.isEmpty() ? ofText(text) : new ImportedBody("", parts, files, "");
    }

    boolean isMultipart() {
        return !parts.isEmpty() || !files.isEmpty();
    }
}
