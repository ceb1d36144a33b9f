package dev.proofload.http;

import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file in a multipart form, written as {@code photo: cat.png; type=image/png; filename=tom.png}.
 *
 * @param type empty for the usual one of its name
 * @param fileName empty for the file's own
 */
public record FilePart(TextTemplate name, TextTemplate path, TextTemplate type, TextTemplate fileName) {
    private static final Pattern OPTION = Pattern.compile("; *(type|filename)=");

    public static List<FilePart> parse(String written) {
        return Pairs.parse(written).stream().map(FilePart::of).toList();
    }

    /** As {@link #parse} reads it, with another path. */
    public String lineWith(String otherPath) {
        return Pairs.line(
                name.toString(),
                otherPath
                        + (type.marked().isEmpty() ? "" : "; type=" + type)
                        + (fileName.marked().isEmpty() ? "" : "; filename=" + fileName));
    }

    boolean isConstant() {
        return name.isConstant() && path.isConstant() && type.isConstant() && fileName.isConstant();
    }

    private static FilePart of(Pairs.Pair line) {
        TextTemplate value = line.value();
        String[] texts = OPTION.split(value.marked(), -1);
        String type = "";
        String fileName = "";
        Matcher option = OPTION.matcher(value.marked());
        for (int index = 1; option.find(); index++) {
            if (option.group(1).equals("type")) {
                type = texts[index].strip();
            } else {
                fileName = texts[index].strip();
            }
        }
        String path = Parsers.required("a file's path").apply(texts[0]);
        return new FilePart(line.name(), value.part(path), value.part(type), value.part(fileName));
    }
}
