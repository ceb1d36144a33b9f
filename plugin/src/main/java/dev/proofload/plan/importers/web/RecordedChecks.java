package dev.proofload.plan.importers.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.Condition;
import dev.proofload.expect.JsonSelector;
import dev.proofload.har.HarEntry;
import dev.proofload.har.NameValue;
import dev.proofload.plan.importers.NameWords;
import dev.proofload.plan.importers.SentValue;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Gives a step the checks that its recorded reply suggests. They name the reply's kind and shape, and what the request
 * itself sent, but no data that belongs to the day or the account. Each is first tried on the recorded reply.
 */
final class RecordedChecks {
    private static final int MOST_OF_A_KIND = 3;
    private static final List<String> ERROR_MARKS = List.of(
            ".error", ".errorlist", ".is-invalid", ".alert-danger", ".field_with_errors", "[aria-invalid=true]");
    private static final Pattern TITLE_PARTS =
            Pattern.compile("\\s+[|\u2013\u2014\u00b7\u203a\u00bb-]\\s+|[:,(\"\u201c]");
    private static final Pattern OF_THE_DAY = Pattern.compile("(?i).*(\\d|@|(mon|tues|wednes|thurs|fri|satur|sun)day"
            + "|\\b(january|february|march|april|may|june|july|august|september|october|november|december)\\b).*");
    private static final Pattern GREETING = Pattern.compile("(?i)^(welcome( back)?|hello|hi)\\b.*");

    private final RecordedStep recorded;
    private final Map<String, String> variables;
    private final Set<String> typedTexts;
    private final String user;
    private final ObjectNode keys;
    private final ObjectNode expect;

    /** @param user the recorded account's name, or empty text */
    RecordedChecks(RecordedStep recorded, Correlation correlation, String user) {
        this.recorded = recorded;
        variables = correlation.recorded();
        typedTexts = correlation.typedTexts();
        this.user = StringUtils.substringBefore(user, "@");
        keys = recorded.step.keys();
        if (recorded.entries.size() > 1) {
            keys.put("followRedirects", true);
        }
        expect = keys.putObject("expect");
    }

    /** A user of the plan has no cache, and so gets the whole reply. */
    static int statusOf(HarEntry entry) {
        return entry.status() == 304 ? 200 : entry.status();
    }

    void add(Optional<Document> page) {
        HarEntry last = recorded.last();
        expect.put("status", statusOf(last));
        if (last.status() >= 400) {
            recorded.step.note("The recorded reply has the status " + last.status() + ", and the step expects it.");
        }
        JsonNode json = recorded.json();
        if (last.isRedirect()) {
            addLocation();
        } else if (page.isPresent()) {
            addPage(page.get());
        } else if (json.isContainerNode()) {
            addJson(json);
        } else if (last.status() != 204 && last.status() != 304) {
            String type = StringUtils.substringBefore(NameValue.first(last.replyHeaders(), "Content-Type"), ";");
            if (!type.isEmpty()) {
                add(CheckFields.HEADERS, "headers", "Content-Type", TextTemplate.escape(type) + "*");
            }
            if (recorded.text().isEmpty()
                    && last.mediaType().matches(".*(html|json)")
                    && !last.method().equals("HEAD")) {
                recorded.step.note("Its reply's body is over 4 MB or was not recorded, so its content is not checked.");
            }
        }
        if (recorded.entries.size() > 1 && recorded.changesData()) {
            // A form that is shown again comes without a redirect, and then there is nothing to keep.
            keys.withObjectProperty("keep").put("redirectedTo", "redirect");
        }
    }

    private void addLocation() {
        String path = Objects.toString(recorded.last().location().orElseThrow().getRawPath(), "");
        String shape = Stream.of(path.split("/", -1))
                .map(segment -> segment.matches("[A-Za-z_.]*") && !segment.equalsIgnoreCase(user.isEmpty() ? "/" : user)
                        ? ValueShapes.literal(segment)
                        : "[^/]+")
                .collect(Collectors.joining("/"));
        if (!add(CheckFields.HEADERS, "headers", "Location", "matches ^(\\w+://[^/]+)?" + shape + "([?#;]|$)")) {
            add(CheckFields.HEADERS, "headers", "Location", "exists");
        }
    }

    private void addPage(Document page) {
        if (!addHeading(page, "title")) {
            addHeading(page, "h1");
        }
        String password = "input[type=password]";
        add(CheckFields.CSS, "css", password, page.select(password).isEmpty() ? "absent" : "exists");
        if (!recorded.changesData()) {
            return;
        }
        String marks =
                ERROR_MARKS.stream().filter(mark -> page.select(mark).isEmpty()).collect(Collectors.joining(", "));
        if (!marks.isEmpty()) {
            add(CheckFields.CSS, "css", marks, "absent");
        }
        // The form must be gone, if it was. A field that the person filled in stands for it.
        recorded.request.values().stream()
                .filter(sent -> sent.place() == SentValue.Place.FORM
                        && !Secrets.maySignifySecret(sent.name())
                        && !sent.name().startsWith("_"))
                .map(sent -> ReplyValues.named("", sent.name()))
                .filter(field -> recorded.passes(CheckFields.CSS, Pairs.line(field, "absent"), variables))
                .findFirst()
                .ifPresent(field -> expect.withObjectProperty("css").put(field, "absent"));
        // A list may show a new record on a later page, so this holds only for the reply that confirms it.
        String shown = page.select(
                        "h1, h2, title, [role=alert], [role=status], [class*=success], [class*=message], [class*=flash], [class*=notice]")
                .text();
        for (Map.Entry<String, JsonNode> field :
                (keys.has("form") ? keys.path("form") : keys.path("multipart")).properties()) {
            String written = field.getValue().asText();
            Optional<String> typed =
                    typed(written).filter(ValueShapes::isQuotable).filter(text -> !text.matches("[a-z_]*|[\\d.-]*"));
            if (typed.filter(shown::contains).isPresent()
                    && add(CheckFields.CSS, "css", "html", "contains " + written)) {
                return;
            }
        }
    }

    /** The recorded text of a value that has no variable other than the letters that make it unique. */
    private static Optional<String> typed(String written) {
        return Optional.of(written.replace(Expressions.variable("unique"), ""))
                .filter(text -> !Expressions.occurIn(text));
    }

    /** The part of a title that is about the page. That of a page for one record may be the record's, so it is passed over. */
    private boolean addHeading(Document page, String tag) {
        Element heading = page.selectFirst(tag);
        List<String> parts = heading == null ? List.of() : List.of(TITLE_PARTS.split(heading.text()));
        boolean ofRecord = AddressPart.of(recorded.last().url().toString(), false).stream()
                .anyMatch(part -> part.isSegment() || NameWords.isId(part.name()));
        return parts.stream()
                .skip(ofRecord ? 1 : 0)
                .map(part -> GREETING.matcher(part.strip()).replaceFirst("$1"))
                .filter(part -> part.length() > 1 && !OF_THE_DAY.matcher(part).matches())
                .filter(part -> user.isEmpty()
                        || !Pattern.compile("(?iu)\\b" + Pattern.quote(user) + "\\b")
                                .matcher(part)
                                .find())
                .filter(part ->
                        !variables.containsValue(part) && typedTexts.stream().noneMatch(part::contains))
                .anyMatch(part -> add(CheckFields.CSS, "css", tag, "contains " + TextTemplate.escape(part)));
    }

    private void addJson(JsonNode json) {
        if (json.isArray()) {
            add(CheckFields.JSON, "json", "$", "is array");
            return;
        }
        String path = "$";
        JsonNode subject = json;
        // What a reply is about may be wrapped, as in {"data": {"createNote": {...}}}.
        for (JsonNode inner = only(subject); inner.isObject() && !inner.isEmpty(); inner = only(subject)) {
            JsonNode wrapped = inner;
            path = JsonSelector.child(
                    path,
                    subject.properties().stream()
                            .filter(member -> member.getValue().equals(wrapped))
                            .findFirst()
                            .orElseThrow()
                            .getKey());
            subject = inner;
        }
        addOutcome(json);
        addEchoes(subject, path);
        String at = path;
        subject.properties().stream()
                .filter(member -> member.getKey().matches("[A-Za-z_@][A-Za-z_-]*")
                        && !member.getValue().isNull())
                .filter(member -> !expect.path("json").has(JsonSelector.child(at, member.getKey())))
                .limit(MOST_OF_A_KIND)
                .toList()
                .forEach(member -> add(
                        CheckFields.JSON,
                        "json",
                        JsonSelector.child(at, member.getKey()),
                        member.getValue().isArray() ? "is array" : "exists"));
        if (!expect.has("json")) {
            add(CheckFields.JSON, "json", "$", "is object");
        }
    }

    private static JsonNode only(JsonNode object) {
        if (object.size() != 1) {
            return object.path("data");
        }
        Map.Entry<String, JsonNode> member = object.properties().iterator().next();
        return member.getKey().matches("[A-Za-z_]+") ? member.getValue() : MissingNode.getInstance();
    }

    /** Many APIs report a failure with the status 200. */
    private void addOutcome(JsonNode json) {
        for (String name : List.of("ok", "success", "status", "result")) {
            if (json.path(name).asText().matches("(?i)true|ok|success")) {
                add(CheckFields.JSON, "json", "$." + name, json.path(name).asText());
            }
        }
        for (String name : List.of("error", "errors")) {
            JsonNode error = json.path(name);
            if (error.isNull() || (error.isContainerNode() && error.isEmpty())) {
                add(CheckFields.JSON, "json", "$." + name, error.isNull() ? "is null" : "size 0");
            } else if (error.isMissingNode()
                    && recorded.changesData()
                    && recorded.last().status() == 200) {
                add(CheckFields.JSON, "json", "$." + name, "absent");
            }
        }
    }

    /** The reply must repeat what was sent, and be about the record that was asked for. */
    private void addEchoes(JsonNode subject, String path) {
        keys.path("json").properties().stream()
                .filter(sent ->
                        sent.getValue().isValueNode() && !sent.getValue().isNull() && subject.has(sent.getKey()))
                .filter(sent -> !Secrets.maySignifySecret(sent.getKey())
                        && (NameWords.isId(sent.getKey())
                                || typed(sent.getValue().asText()).isPresent()))
                .filter(sent -> sent.getValue().asText().matches("\\S(.{0,98}\\S)?"))
                .limit(MOST_OF_A_KIND)
                .forEach(sent -> add(
                        CheckFields.JSON,
                        "json",
                        JsonSelector.child(path, sent.getKey()),
                        Condition.equalTo(sent.getValue().asText())));
        String address =
                keys.path(recorded.request.method().toLowerCase(Locale.ROOT)).asText();
        String segment = StringUtils.substringAfterLast(StringUtils.removeEnd(address, "/"), "/");
        if (hasIdOfItsOwn(subject)
                && !recorded.request.method().equals("POST")
                && TextTemplate.isOnePlaceholder(segment)) {
            add(CheckFields.JSON, "json", path + ".id", segment);
        }
    }

    /** If its number equals its id, the address may hold either. */
    private static boolean hasIdOfItsOwn(JsonNode subject) {
        return subject.properties().stream()
                        .filter(member -> NameWords.isId(member.getKey())
                                && NameWords.noun(member.getKey()).isEmpty())
                        .filter(member -> member.getValue().equals(subject.get("id")))
                        .count()
                == 1;
    }

    private boolean add(Field<List<Check>> field, String key, String subject, String condition) {
        boolean holds = recorded.passes(field, Pairs.line(subject, condition), variables);
        if (holds) {
            expect.withObjectProperty(key).put(subject, condition);
        }
        return holds;
    }
}
