package dev.proofload.expect;

import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.Placeholder;
import dev.proofload.settings.template.Variables;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A reply, and the user who got it. */
final class FakeExchange implements ReplyContent, UserValues {
    final Map<String, String> variables = new HashMap<>();
    final Map<String, List<String>> lists = new HashMap<>();
    private final Map<String, List<String>> headers = new HashMap<>();
    private final Secrets secrets = new Secrets();
    private final String body;

    FakeExchange(String body) {
        this.body = body;
    }

    FakeExchange header(String name, String... values) {
        headers.put(name, List.of(values));
        return this;
    }

    FakeExchange variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** The failures, one a line. */
    String check(Field<List<Check>> field, String text) {
        return check(field.parse(text));
    }

    String check(List<Check> checks) {
        return String.join("\n", new ReplyChecks(checks, List.of()).failures(this, this));
    }

    String keep(String text) {
        return String.join("\n", new ReplyChecks(List.of(), CheckFields.KEEP.parse(text)).failures(this, this));
    }

    @Override
    public void keep(String name, String value) {
        variables.put(name, value);
    }

    @Override
    public byte[] body() {
        return body.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Secrets secrets() {
        return secrets;
    }

    @Override
    public List<String> headers(String name) {
        return headers.getOrDefault(name, List.of());
    }

    @Override
    public Optional<String> redirect() {
        return headers("Location").stream().findFirst();
    }

    @Override
    public void keepItems(String name, List<String> items) {
        lists.put(name, items);
    }

    @Override
    public void hide(String secret) {
        secrets.add(secret);
    }

    @Override
    public String valueOf(Placeholder placeholder) {
        return Variables.of(variables).valueOf(placeholder);
    }
}
