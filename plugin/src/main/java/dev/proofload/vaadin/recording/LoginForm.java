package dev.proofload.vaadin.recording;

import dev.proofload.har.Encoded;
import dev.proofload.har.RecordedRequest;
import dev.proofload.settings.Expressions;
import dev.proofload.vaadin.recording.steps.Journey.Extraction;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.recording.steps.Redaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** An HTML form that was submitted. Its address and hidden fields change with every visit, so a replay reads them from its page. */
final class LoginForm {
    private static final String ADDRESS = "formAction";

    private final RecordedRequest page;
    private final List<Extraction> extractions = new ArrayList<>();
    private final Map<String, String> fields = new LinkedHashMap<>();
    private String action = "";

    LoginForm(RecordedRequest page, RecordedRequest post, Redaction redaction) {
        this.page = page;
        Map<String, String> sent = Encoded.fields(post.sentText());
        Optional<Element> form = Jsoup.parse(page.receivedText()).select("form").stream()
                .max(Comparator.comparingLong(each -> each.select("[name]").stream()
                        .filter(input -> sent.containsKey(input.attr("name")))
                        .count()));
        String selector = form.flatMap(found -> found.select("input[name]").stream()
                        .map(input -> input.attr("name"))
                        .filter(LoginForm::isPlain)
                        .findFirst())
                .map(name -> "form:has(input[name=" + name + "])")
                .orElse("form");
        form.ifPresent(found -> {
            action = found.attr("action");
            if (!action.isEmpty()) {
                extractions.add(new Extraction(ADDRESS, selector, "action"));
            }
        });
        sent.forEach((name, value) -> {
            String input = "input[type=hidden][name=" + name + "]";
            if (isPlain(name) && form.map(found -> found.selectFirst(input)).isPresent()) {
                String variable = "form_" + name.replaceAll("\\W", "_");
                extractions.add(new Extraction(variable, input, "value"));
                fields.put(name, Expressions.variable(variable));
            } else {
                fields.put(PlanText.render(name), PlanText.render(redaction.value(name, value)));
            }
        });
    }

    List<Extraction> extractions() {
        return extractions;
    }

    Map<String, String> fields() {
        return fields;
    }

    /** Nothing when the form names no address of its own. */
    Optional<String> url(String server) {
        String path = page.url().getRawPath();
        String start = action.startsWith("/")
                ? server
                : server + (action.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1));
        return action.isEmpty()
                ? Optional.empty()
                : Optional.of(PlanText.render(
                        (action.matches("(?i)https?://.*") ? "" : start) + PlanText.expression(ADDRESS)));
    }

    private static boolean isPlain(String name) {
        return name.matches("[\\w.:-]+");
    }
}
