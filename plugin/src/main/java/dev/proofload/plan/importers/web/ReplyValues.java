package dev.proofload.plan.importers.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.expect.JsonSelector;
import dev.proofload.har.Encoded;
import dev.proofload.har.NameValue;
import dev.proofload.plan.importers.NameWords;
import dev.proofload.plan.importers.web.ReplyValue.Trait;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.template.TextTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Lists the values of one reply, each with the way to find it again. */
final class ReplyValues {
    private static final Pattern USUAL_HEADER = Pattern.compile(
            ":.*|content-.*|set-cookie|location|date|expires|age|vary"
                    + "|server|via|allow|link|last-modified|cache-control|access-control-.*|.*-policy|.*-options|alt-svc|x-powered-by");

    private final RecordedStep step;
    private final Map<String, String> typed;
    private final Predicate<String> isSentLater;
    private final String resource;
    private final List<ReplyValue> found = new ArrayList<>();

    /** @param typed the texts that the person has typed so far, each as the plan writes it */
    ReplyValues(RecordedStep step, Map<String, String> typed, Predicate<String> isSentLater) {
        this.step = step;
        this.typed = typed;
        this.isSentLater = isSentLater;
        resource = NameWords.resource(step.last().url().getPath());
    }

    static boolean isAppsOwn(NameValue header) {
        return !USUAL_HEADER.matcher(header.lowerName()).matches();
    }

    /** @param page the reply, if it is one */
    List<ReplyValue> find(Optional<Document> page) {
        addJson(step.json(), "$", "", resource, false);
        step.redirect().ifPresent(address -> addAddress(address, step.changesData(), part -> "redirect", false));
        for (NameValue header : step.last().replyHeaders()) {
            if (isAppsOwn(header)) {
                addNamed(
                        header.value(), header.name(), resource, "header " + TextTemplate.escape(header.name()), false);
            }
        }
        page.ifPresent(this::addPage);
        for (NameValue cookie : NameValue.cookies(String.join(";", step.cookiesSet()))) {
            String source = "cookie " + TextTemplate.escape(cookie.name());
            add(cookie.value(), cookie.name(), "", source, Set.of());
            if (cookie.value().contains("%")) {
                add(Encoded.decode(cookie.value()), cookie.name(), "", source, Set.of(Trait.ENCODED));
            }
        }
        return found;
    }

    private void addJson(JsonNode node, String path, String name, String owner, boolean byPosition) {
        if (node.isObject()) {
            // An "order" in a reply from /checkout is an order, and "data" is what the address says.
            String inner = NameWords.isWrapper(name) ? owner : name;
            node.properties()
                    .forEach(member -> addJson(
                            member.getValue(),
                            JsonSelector.child(path, member.getKey()),
                            member.getKey(),
                            inner,
                            byPosition));
        } else if (node.isArray()) {
            for (int index = 0; index < node.size(); index++) {
                Optional<String> filter = filterFor(node, node.get(index));
                boolean unsure = filter.isEmpty() && (node.size() > 1 || !step.changesData());
                addJson(
                        node.get(index),
                        path + "[" + filter.orElse(Integer.toString(index)) + "]",
                        name,
                        owner,
                        byPosition || unsure);
            }
        } else if (node.isTextual() || node.isNumber()) {
            String value = node.asText();
            addNamed(value, name, owner, path, byPosition);
            if (StringUtils.startsWithAny(value, "/", "http://", "https://")) {
                addAddress(value, false, part -> path, byPosition);
            }
        }
    }

    /** Picks an item by a text that was typed, if no other item has it. One that is made unique comes first. */
    private Optional<String> filterFor(JsonNode list, JsonNode item) {
        return item.properties().stream()
                .filter(member -> member.getKey().matches("\\w+")
                        && typed.containsKey(member.getValue().asText()))
                .filter(member -> StreamSupport.stream(list.spliterator(), false)
                                .filter(other -> other.path(member.getKey()).equals(member.getValue()))
                                .limit(2)
                                .count()
                        == 1)
                .map(member -> "?(@." + member.getKey() + " == '"
                        + typed.get(member.getValue().asText()) + "')")
                .max(Comparator.comparing(Expressions::occurIn));
    }

    private void addNamed(String value, String name, String owner, String source, boolean byPosition) {
        if (!isSentLater.test(value)) {
            return;
        }
        if (NameWords.isId(name)) {
            String noun = NameWords.noun(NameWords.noun(name).isEmpty() ? owner : name);
            add(value, name, noun, source, traitsOfId(value, noun, byPosition));
        } else {
            add(value, name, "", source, byPosition ? Set.of(Trait.BY_POSITION) : Set.of());
        }
    }

    private Set<Trait> traitsOfId(String value, String noun, boolean byPosition) {
        Set<Trait> traits = EnumSet.of(Trait.ID);
        boolean addressed = AddressPart.of(step.request.url().toString(), true).stream()
                .anyMatch(part -> part.value().equals(value)
                        && NameWords.noun(part.name()).equals(noun));
        if (byPosition) {
            traits.add(Trait.BY_POSITION);
        } else if (step.request.method().equals("POST") && !addressed) {
            traits.add(Trait.CREATED);
        }
        return traits;
    }

    private void addAddress(
            String address, boolean takesSlug, Function<AddressPart, String> source, boolean byPosition) {
        for (AddressPart part : AddressPart.of(address, takesSlug)) {
            if (!isSentLater.test(part.value())) {
                continue;
            }
            String whole = source.apply(part) + " | " + part.filter();
            if (part.isSegment()) {
                String noun = NameWords.noun(part.name());
                Set<Trait> traits = traitsOfId(part.value(), noun, byPosition);
                traits.add(Trait.IN_ADDRESS);
                add(part.value(), "id", noun, whole, traits);
            } else {
                addNamed(
                        part.value(),
                        part.name(),
                        NameWords.resource(StringUtils.substringBefore(address, "?")),
                        whole,
                        byPosition);
            }
        }
    }

    private void addPage(Document page) {
        Map<String, Set<String>> valuesByName = new HashMap<>();
        List<Element> inputs = page.select("input[name][value]:not([type=submit]):not([type=password])");
        inputs.forEach(input -> valuesByName
                .computeIfAbsent(input.attr("name"), name -> new HashSet<>())
                .add(input.val()));
        inputs.forEach(input -> addInput(
                input, valuesByName.getOrDefault(input.attr("name"), Set.of()).size() > 1));
        for (Element option : page.select("select[name] option[value]")) {
            String name = Objects.requireNonNull(option.closest("select")).attr("name");
            typedIn(option)
                    .ifPresent(text -> add(
                            option.val(),
                            name,
                            "",
                            "css " + named("select", name) + " option:contains(" + text + ") @value",
                            Set.of(Trait.SHOWN_FIELD)));
        }
        for (Element meta : page.select("meta[name][content]")) {
            add(
                    meta.attr("content"),
                    meta.attr("name"),
                    "",
                    "css " + named("meta", meta.attr("name")) + " @content",
                    Set.of());
        }
        addLinks(page.select("form[action]"), "form", "action");
        addLinks(page.select("a[href]"), "a", "href");
    }

    private void addInput(Element input, boolean hasSiblings) {
        if (!isSentLater.test(input.val())) {
            return;
        }
        String type = input.attr("type").toLowerCase(Locale.ROOT);
        Optional<String> row = hasSiblings || type.matches("checkbox|radio") ? rowOf(input) : Optional.empty();
        if (row.isEmpty() && type.matches("checkbox|radio|button|reset|image")) {
            return;
        }
        Set<Trait> traits = EnumSet.of(type.equals("hidden") ? Trait.HIDDEN_FIELD : Trait.SHOWN_FIELD);
        String selector = named("input", input.attr("name")) + " @value";
        if (hasSiblings && row.isEmpty()) {
            Element form = input.closest("form[action]");
            if (form != null && form.attr("action").matches("[A-Za-z/._-]+")) {
                add(
                        input.val(),
                        input.attr("name"),
                        "",
                        "css form[action=\"" + form.attr("action") + "\"] " + selector,
                        EnumSet.copyOf(traits));
            }
            traits.add(Trait.BY_POSITION);
        }
        add(input.val(), input.attr("name"), "", "css " + row.orElse("") + selector, traits);
    }

    private void addLinks(List<Element> links, String tag, String attribute) {
        Map<String, Set<String>> valuesByMarker = new HashMap<>();
        links.forEach(link -> AddressPart.of(link.attr(attribute), false)
                .forEach(part -> valuesByMarker
                        .computeIfAbsent(part.marker(), any -> new HashSet<>())
                        .add(part.value())));
        for (Element link : links) {
            List<AddressPart> parts = AddressPart.of(link.attr(attribute), false);
            if (parts.stream().map(AddressPart::value).noneMatch(isSentLater)) {
                continue;
            }
            Optional<String> text = tag.equals("a") ? typedIn(link) : Optional.empty();
            Optional<String> row = text.isPresent() ? Optional.empty() : rowOf(link);
            boolean byPosition = text.isEmpty()
                    && row.isEmpty()
                    && parts.stream()
                            .anyMatch(part -> valuesByMarker
                                            .getOrDefault(part.marker(), Set.of())
                                            .size()
                                    > 1);
            addAddress(
                    link.attr(attribute),
                    false,
                    part -> "css " + row.orElse("") + tag + "[" + attribute + "*=\"" + part.marker() + "\"]"
                            + text.map(words -> ":contains(" + words + ")").orElse("") + " @" + attribute,
                    byPosition);
        }
    }

    /** A selector for the row around an element, and a space, if the row shows a text that was typed. */
    private Optional<String> rowOf(Element element) {
        return Optional.ofNullable(element.closest("tr, li, article"))
                .flatMap(row -> typedIn(row).map(text -> row.normalName() + ":contains(" + text + ") "));
    }

    private Optional<String> typedIn(Element element) {
        String shown = element.text();
        return typed.entrySet().stream()
                .filter(text -> shown.contains(text.getKey()))
                .map(Map.Entry::getValue)
                .max(Comparator.comparing(Expressions::occurIn).thenComparing(String::length));
    }

    static String named(String tag, String name) {
        return tag + "[name=" + (name.matches("[\\w-]+") ? name : '"' + TextTemplate.escape(name) + '"') + "]";
    }

    private void add(String value, String name, String noun, String source, Set<Trait> traits) {
        if (isSentLater.test(value)) {
            found.add(new ReplyValue(step, value, name, noun, source, traits));
        }
    }
}
