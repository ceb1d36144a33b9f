package dev.proofload.http;

import dev.proofload.net.Headers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Headers in which a variable stays inside its own header. Immutable. */
public final class HeadersTemplate {
    private final List<Pairs.Pair> lines;
    private final @Nullable Headers fixed;

    private HeadersTemplate(List<Pairs.Pair> lines, @Nullable Headers fixed) {
        this.lines = lines;
        this.fixed = fixed;
    }

    public static HeadersTemplate of(String written) {
        TextTemplate whole = TextTemplate.of(written);
        if (whole.isConstant()) {
            return of(HttpText.headers(whole.fill(Variables.of(Map.of()))));
        }
        HeadersTemplate template = new HeadersTemplate(Pairs.parseUnquoted(written), null);
        Headers unused = template.fill(placeholder -> "x");
        return template;
    }

    public static HeadersTemplate of(List<HttpText.Header> headers) {
        return new HeadersTemplate(List.of(), Headers.of(headers));
    }

    public boolean isConstant() {
        return fixed != null;
    }

    /** A line break in a value becomes a space, as HTTP has no other way to send one. */
    public Headers fill(Variables variables) {
        if (fixed != null) {
            return fixed;
        }
        List<HttpText.Header> headers = new ArrayList<>(lines.size());
        for (Pairs.Pair line : lines) {
            String value = line.value().fill(variables).replace('\r', ' ').replace('\n', ' ');
            headers.add(HttpText.header(line.name().fill(variables), value));
        }
        return Headers.of(headers);
    }

    /** Without the headers whose variables are not defined. */
    public Headers fillKnown(Variables variables) {
        return fixed != null
                ? fixed
                : new HeadersTemplate(
                                lines.stream()
                                        .filter(line -> isKnown(line, variables))
                                        .toList(),
                                null)
                        .fill(variables);
    }

    private static boolean isKnown(Pairs.Pair line, Variables variables) {
        try {
            return !(line.name().fill(variables) + line.value().fill(variables)).isEmpty();
        } catch (BadInputException undefined) {
            return false;
        }
    }
}
