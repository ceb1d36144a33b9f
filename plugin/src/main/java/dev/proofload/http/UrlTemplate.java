package dev.proofload.http;

import dev.proofload.net.Urls;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.Placeholder;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL in whose path and query a variable is one piece of text. One that stands before the path is an address. Immutable. */
public final class UrlTemplate {
    private static final Pattern BEFORE_PATH = Pattern.compile(" *(?:[^/?#]*://|(?=" + TextTemplate.MARK + "))[^/?#]*");

    private final TextTemplate text;
    private final int beforePath;

    public UrlTemplate(TextTemplate text) {
        this.text = text;
        Matcher server = text.isConstant() ? null : BEFORE_PATH.matcher(text.marked());
        beforePath = server != null && server.lookingAt()
                ? text.part(server.group()).placeholders().size()
                : 0;
    }

    public boolean isConstant() {
        return text.isConstant();
    }

    /** As {@link RequestUrl} takes it, with the parameters after any that it has. */
    public String fill(Variables variables, List<Pairs.Pair> query) {
        if (text.isConstant() && query.isEmpty()) {
            return text.marked();
        }
        StringBuilder url = new StringBuilder(text.literals().get(0));
        for (int index = 0; index < text.placeholders().size(); index++) {
            Placeholder placeholder = text.placeholders().get(index);
            String value = variables.valueOf(placeholder);
            url.append(index < beforePath || placeholder.use() == Placeholder.Use.RAW ? value : escaped(value))
                    .append(text.literals().get(index + 1));
        }
        if (!query.isEmpty()) {
            int fragment = url.indexOf("#");
            url.setLength(fragment < 0 ? url.toString().stripTrailing().length() : fragment);
        }
        for (Pairs.Pair parameter : query) {
            url.append(url.indexOf("?") < 0 ? '?' : '&')
                    .append(Urls.encode(parameter.name().fill(variables)))
                    .append('=')
                    .append(Urls.encode(parameter.value().fill(variables)));
        }
        return url.toString();
    }

    /** Dots alone would be a step up in the path. */
    private static String escaped(String value) {
        return value.equals(".") || value.equals("..") ? value.replace(".", "%2E") : Urls.encode(value);
    }
}
