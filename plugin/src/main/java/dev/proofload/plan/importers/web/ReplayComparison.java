package dev.proofload.plan.importers.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.expect.JsonSelector;
import dev.proofload.har.NameValue;
import dev.proofload.settings.Secrets;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;

/** Holds a replayed step against the recorded one. Values may differ, but not the shape of a request or a reply. */
final class ReplayComparison {
    private ReplayComparison() {}

    static Optional<String> difference(RecordedStep recorded, ReplayedStep replayed, Set<String> cookiesSet) {
        if (!replayed.failure().isEmpty()) {
            return Optional.of(replayed.failure());
        }
        Set<String> sent = NameValue.cookies(replayed.cookies()).stream()
                .map(NameValue::name)
                .collect(Collectors.toSet());
        Optional<String> cookie = recorded.last().cookiesSent().stream()
                .map(NameValue::name)
                .filter(name -> cookiesSet.contains(name) && !sent.contains(name) && Secrets.maySignifySecret(name))
                .findFirst();
        if (cookie.isPresent()) {
            return Optional.of("The request lacks the cookie " + cookie.get() + ", which the recorded one has.");
        }
        String text = recorded.text();
        if (text.isEmpty() || recorded.last().isRedirect()) {
            return Optional.empty();
        }
        String type = recorded.last().mediaType();
        if (!type.isEmpty() && !StringUtils.startsWithIgnoreCase(replayed.type(), type)) {
            return Optional.of("The reply is " + StringUtils.defaultIfEmpty(replayed.type(), "of no type")
                    + ", and the recorded one is " + type + ".");
        }
        if (recorded.isPage()) {
            Set<String> fields = fieldsOf(replayed.body());
            return fieldsOf(text).stream()
                    .filter(name -> !fields.contains(name))
                    .findFirst()
                    .map(name -> "The page lacks the field " + name + ", which the recorded one has.");
        }
        JsonNode json = recorded.json();
        return json.isMissingNode() ? Optional.empty() : difference(json, RecordedStep.jsonIn(replayed.body()), "$");
    }

    /** Those of the forms that send something, but for the rows of a list. */
    private static Set<String> fieldsOf(String page) {
        return Jsoup.parse(page).select("form[method=post] [name]").stream()
                .filter(field -> field.closest("tr, li") == null && !ValueShapes.hasDigit(field.attr("name")))
                .map(field -> field.attr("name"))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The items of a list, and members that are named like data, may be others today. */
    private static Optional<String> difference(JsonNode recorded, JsonNode replayed, String path) {
        if (replayed.isMissingNode()) {
            return Optional.of("The reply lacks " + path + ", which the recorded one has.");
        }
        if (recorded.isNull() || replayed.isNull()) {
            return Optional.empty();
        }
        if (recorded.getNodeType() != replayed.getNodeType()) {
            return Optional.of(
                    path + " is of the type " + kindOf(replayed) + ", and was recorded as " + kindOf(recorded) + ".");
        }
        return recorded.properties().stream()
                .filter(member -> !ValueShapes.hasDigit(member.getKey()))
                .flatMap(
                        member -> difference(
                                member.getValue(),
                                replayed.path(member.getKey()),
                                JsonSelector.child(path, member.getKey()))
                                .stream())
                .findFirst();
    }

    private static String kindOf(JsonNode node) {
        return node.getNodeType().name().toLowerCase(Locale.ROOT);
    }
}
