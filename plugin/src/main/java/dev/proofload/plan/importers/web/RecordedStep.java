package dev.proofload.plan.importers.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Lists;
import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.ReplyChecks;
import dev.proofload.expect.ReplyContent;
import dev.proofload.expect.UserValues;
import dev.proofload.har.HarEntry;
import dev.proofload.har.NameValue;
import dev.proofload.plan.importers.ImportedRequest;
import dev.proofload.plan.importers.ImportedStep;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.Placeholder;
import dev.proofload.settings.template.Variables;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** A request with the redirects that followed it, and the reply at their end, on which checks can be tried. */
final class RecordedStep implements ReplyContent {
    /** Characters of a body in which values are looked for. */
    private static final int LONGEST = 4 << 20;

    final List<HarEntry> entries;
    final ImportedStep step;
    final ImportedRequest request;

    RecordedStep(List<HarEntry> entries, ImportedStep step, ImportedRequest request) {
        this.entries = entries;
        this.step = step;
        this.request = request;
    }

    HarEntry last() {
        return entries.get(entries.size() - 1);
    }

    boolean changesData() {
        return !request.method().matches("GET|HEAD|OPTIONS");
    }

    boolean isPage() {
        return last().mediaType().contains("html") && !last().isRedirect();
    }

    /** A missing node unless the reply is JSON. */
    JsonNode json() {
        return jsonIn(text());
    }

    static JsonNode jsonIn(String body) {
        try {
            return StringUtils.startsWithAny(body.stripLeading(), "{", "[")
                    ? JsonTemplate.read(body)
                    : MissingNode.getInstance();
        } catch (BadInputException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** What this source of a {@code keep} gives for the recorded reply. */
    Optional<String> kept(String source, Map<String, String> variables) {
        Map<String, String> kept = new HashMap<>();
        return holds(
                        () -> new ReplyChecks(List.of(), CheckFields.KEEP.parse(Pairs.line("it", source))),
                        variables,
                        kept)
                ? Optional.ofNullable(kept.get("it"))
                : Optional.empty();
    }

    /** Whether the recorded reply passes this line of a check. */
    boolean passes(Field<List<Check>> field, String line, Map<String, String> variables) {
        return holds(() -> new ReplyChecks(field.parse(line), List.of()), variables, new HashMap<>());
    }

    private boolean holds(Supplier<ReplyChecks> checks, Map<String, String> variables, Map<String, String> kept) {
        UserValues user = new UserValues() {
            @Override
            public String valueOf(Placeholder placeholder) {
                return Variables.of(variables).valueOf(placeholder);
            }

            @Override
            public void keep(String name, String value) {
                kept.put(name, value);
            }

            @Override
            public void keepItems(String name, List<String> items) {}

            @Override
            public void hide(String secret) {}
        };
        try {
            return checks.get().failures(this, user).isEmpty();
        } catch (BadInputException cannotBeWritten) {
            return false;
        }
    }

    @Override
    public String text() {
        String text = last().received().get();
        return text.length() > LONGEST ? "" : text;
    }

    @Override
    public byte[] body() {
        return text().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Secrets secrets() {
        return new Secrets();
    }

    @Override
    public List<String> headers(String name) {
        return NameValue.all(last().replyHeaders(), name);
    }

    @Override
    public Optional<String> redirect() {
        return Lists.reverse(entries).stream()
                .flatMap(entry -> entry.location().stream())
                .findFirst()
                .map(URI::toString);
    }

    @Override
    public List<String> cookiesSet() {
        return entries.stream()
                .flatMap(entry -> entry.cookiesSet().stream())
                .map(cookie -> cookie.name() + "=" + cookie.value())
                .toList();
    }
}
