package dev.proofload.expect;

import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A header has a value, or starts with what stands before a {@code *}, or satisfies a condition. */
record HeaderCheck(TextTemplate name, TextTemplate value, Condition condition) implements Check {
    static Check of(Pairs.Pair line) {
        return new HeaderCheck(line.name(), line.value(), new Condition(line.value()));
    }

    @Override
    public Optional<String> failure(ParsedReply reply, Variables variables) {
        String header = name.fill(variables);
        String wanted = value.fill(variables).strip();
        List<String> found = reply.content().headers(header);
        // A redirect within the site may be written with or without the site's name.
        String site = header.equalsIgnoreCase("Location") && wanted.startsWith("/")
                ? reply.content().site()
                : "";
        for (String each : found) {
            String rest = StringUtils.removeStart(each, site);
            if (value.marked().endsWith("*") ? rest.startsWith(StringUtils.chop(wanted)) : rest.equals(wanted)) {
                return Optional.empty();
            }
        }
        if (!condition.isPlain() && condition.holdsForAny(found, variables)) {
            return Optional.empty();
        }
        // A cookie's value is somebody's session.
        String shown = found.stream()
                .map(each -> header.equalsIgnoreCase("Set-Cookie")
                        ? StringUtils.substringBefore(each, "=")
                        : reply.shown(header, each))
                .collect(Collectors.joining("\", \"", "\"", "\"."));
        return Optional.of("Expected the header \"" + header + ": " + wanted + "\", found "
                + (found.isEmpty() ? "none of that name." : shown));
    }

    @Override
    public String toString() {
        return "header " + name + ": " + value;
    }
}
