package dev.proofload.vaadin.recording.steps;

import dev.proofload.har.Encoded;
import dev.proofload.har.Recording;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Replaces credentials in the URLs and bodies of plain requests with parameters. */
public final class Redaction {
    private static final Pattern FIELD = Pattern.compile("(?<![^?&;])([^?&;=]++)=([^&;]*+)");
    /** A string of JSON, with the member's name if it is a member's value. */
    private static final Pattern STRING =
            Pattern.compile("(?:\"([^\"\\\\]*+)\"\\s*+:\\s*+)?\"((?:[^\"\\\\]++|\\\\.)*+)\"(\\s*+:)?");

    private static final Pattern WEB_TOKEN = Pattern.compile("eyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+");

    private final Wording wording;
    private final Set<String> tokens;
    private final Set<String> parameters = new TreeSet<>();

    public Redaction(Wording wording, Set<String> tokens) {
        this.wording = wording;
        this.tokens = tokens;
    }

    /** The parameters that have taken a secret's place since the last call. */
    public List<String> takeParameters() {
        List<String> taken = List.copyOf(parameters);
        parameters.clear();
        return taken;
    }

    /** A query or a form's body. */
    public String encoded(String text) {
        return replaceValues(
                FIELD,
                text,
                field -> expressionFor(Encoded.decode(field.group(1)), Encoded.decode(field.group(2)))
                        .map(PlanText::urlEncoded));
    }

    public String json(String text) {
        return replaceValues(
                STRING,
                text,
                string -> string.group(3) != null
                        ? Optional.empty()
                        : expressionFor(
                                Objects.toString(string.group(1), ""),
                                StringEscapeUtils.unescapeJson(string.group(2))));
    }

    public String path(String path) {
        return anyText(Stream.of(path.replaceFirst("(?i);jsessionid=.*", "").split("/", -1))
                .map(segment -> wording.personal(Encoded.decode(segment))
                        // An account called user or admin must not rewrite /admin/report.
                        .filter(expression -> !segment.matches("user|admin|password"))
                        .map(PlanText::urlEncoded)
                        .orElse(segment))
                .collect(Collectors.joining("/")));
    }

    public String value(String name, String value) {
        return expressionFor(name, value).orElseGet(() -> anyText(value));
    }

    String anyText(String text) {
        String clean = WEB_TOKEN.matcher(text).replaceAll(match -> parameter("token"));
        for (String token : tokens) {
            clean = clean.contains(token) ? clean.replace(token, parameter("token")) : clean;
        }
        return clean;
    }

    private String replaceValues(Pattern pair, String text, Function<MatchResult, Optional<String>> replacement) {
        return anyText(pair.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(replacement
                        .apply(match)
                        .map(expression -> text.substring(match.start(), match.start(2))
                                + expression
                                + text.substring(match.end(2), match.end()))
                        .orElse(match.group()))));
    }

    private Optional<String> expressionFor(String name, String value) {
        Optional<String> personal = wording.personal(value);
        if (!Recording.isSecretName(name) || value.isEmpty()) {
            return personal;
        }
        return Optional.of(personal.isPresent() ? wording.secret(value, PlanText.PASSWORD) : parameter(name));
    }

    /** The name ends so that its value is masked in results. */
    private String parameter(String name) {
        String word = name.replaceAll("\\W", "");
        String parameter = Secrets.isSecretName(word) ? word : word + "Token";
        parameters.add(parameter);
        return PlanText.parameter(parameter);
    }
}
