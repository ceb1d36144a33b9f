package dev.proofload.vaadin.recording;

import dev.proofload.har.Encoded;
import dev.proofload.har.RecordedRequest;
import dev.proofload.har.Recording;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Journey.Extraction;
import dev.proofload.vaadin.recording.steps.Journey.HttpCall;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.recording.steps.Redaction;
import dev.proofload.vaadin.recording.steps.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.WordUtils;
import org.jsoup.Jsoup;

/** Turns requests that are not Vaadin's own into HTTP calls: a script's calls, plain downloads, and a login on HTML pages. */
final class PlainRequests {
    private static final String APP =
            PlanText.expression("scheme") + "://" + PlanText.expression("host") + ":" + PlanText.expression("port");
    private static final String PROVIDER = PlanText.expression("loginServer");

    private final String origin;
    private final Drafts drafts;
    private final Wording wording;
    private final Redaction redaction;

    PlainRequests(String origin, Drafts drafts, Wording wording, Set<String> tokens) {
        this.origin = origin;
        this.drafts = drafts;
        this.wording = wording;
        this.redaction = new Redaction(wording, tokens);
    }

    void call(RecordedRequest exchange) {
        String type = exchange.header("content-type");
        if (!exchange.origin().equals(origin)) {
            drafts.note("Left out: requests to " + exchange.origin() + ", which is not the app.");
        } else if (exchange.status() <= 0
                || exchange.status() == 101
                || type.startsWith("multipart/")
                || exchange.type().startsWith("text/event-stream")) {
            drafts.note("Left out: " + name(exchange) + ", which had no answer, or is a stream or a multipart form.");
        } else if (exchange.sent() == null && NumberUtils.toLong(exchange.header("content-length")) > 0) {
            drafts.note("Left out: " + name(exchange) + ", whose body is too large or was not recorded.");
        } else {
            Map<String, String> headers = new TreeMap<>();
            exchange.headers().forEach((name, value) -> {
                if (name.matches("accept|content-type|x-requested-with")) {
                    headers.put(WordUtils.capitalize(name, '-'), PlanText.render(value));
                } else if (Recording.isSecretName(name)) {
                    headers.put(name, PlanText.render(redaction.value(name, "?")));
                } else if (Recording.isAppsOwn(name)) {
                    headers.put(name, PlanText.render(redaction.value(name, value)));
                }
            });
            String sent = exchange.sentText();
            String body = type.contains("form-urlencoded") ? redaction.encoded(sent) : redaction.json(sent);
            add(new HttpCall(
                    name(exchange),
                    0,
                    exchange.method(),
                    url(exchange),
                    Optional.empty(),
                    headers,
                    PlanText.render(body),
                    Map.of(),
                    exchange.status() == 304 ? 200 : exchange.status(),
                    List.of()));
        }
    }

    /**
     * Pages between two Vaadin pages on which forms were filled in. The first request and each form become a call that
     * follows redirects, and the page before a form gives that form's address and hidden fields.
     */
    void login(List<RecordedRequest> pages) {
        RecordedRequest request = pages.get(0);
        String url = url(request);
        Map<String, String> form = Map.of();
        for (int i = 1; i < pages.size(); i++) {
            findAccount(pages.get(i), pages.get(i - 1).receivedText());
        }
        for (int i = 1; i < pages.size(); i++) {
            // A form that a redirect or a script sent on is still a form, and gets its fields the same way.
            if (isForm(pages.get(i))) {
                LoginForm next = new LoginForm(pages.get(i - 1), pages.get(i), redaction);
                addPage(request, url, form, next.extractions());
                request = pages.get(i);
                url = next.url(server(request)).orElse(url(request));
                form = next.fields();
                if (next.extractions().isEmpty()) {
                    drafts.note("The form of " + request
                            + " is sent as recorded, since its page gives no address or hidden field.");
                }
            }
        }
        addPage(request, url, form, List.of());
    }

    static boolean isForm(RecordedRequest exchange) {
        return exchange.method().equals("POST");
    }

    /** Whether it held a password. The form's page says which field that is; without the page, the fields' names have to. */
    boolean findAccount(RecordedRequest form, String page) {
        List<String> secret = Jsoup.parse(page).select("input[type=password]").eachAttr("name");
        boolean hasPassword = false;
        for (Map.Entry<String, String> field : Encoded.fields(form.sentText()).entrySet()) {
            String name = field.getKey();
            if (secret.contains(name) || name.matches("(?i).*(pass(word|wd|phrase|code)?|pwd)")) {
                wording.account("", field.getValue());
                hasPassword = true;
            } else if (name.matches("(?i).*((user|login|account).?(name|id)|user|mail|login(fmt)?|identifier)")) {
                wording.account(field.getValue(), "");
            }
        }
        return hasPassword;
    }

    private void addPage(RecordedRequest request, String url, Map<String, String> form, List<Extraction> extractions) {
        Optional<String> provider = Optional.of(request.origin()).filter(other -> !other.equals(origin));
        add(new HttpCall(
                isForm(request) ? "Submit the login page" : "Open the login page",
                0,
                request.method(),
                url,
                provider,
                Map.of("Accept", "text/html"),
                "",
                form,
                0,
                extractions));
    }

    private void add(HttpCall call) {
        drafts.add(Draft.of(call));
        redaction
                .takeParameters()
                .forEach(parameter -> drafts.note(call.name() + " carried a secret. Give it as the parameter "
                        + parameter + ", or extract it from an earlier reply."));
    }

    private String url(RecordedRequest exchange) {
        String query = exchange.url().getRawQuery();
        return PlanText.render(server(exchange)
                + redaction.path(exchange.url().getRawPath())
                + (query == null ? "" : "?" + redaction.encoded(query)));
    }

    private String server(RecordedRequest exchange) {
        return exchange.origin().equals(origin) ? APP : PROVIDER;
    }

    private String name(RecordedRequest exchange) {
        return PlanText.plain(exchange.method() + " /"
                + wording.routePattern(
                        StringUtils.substringBefore(exchange.url().getPath(), ";")));
    }
}
