package dev.proofload.plan.importers.web;

import dev.proofload.har.Encoded;
import dev.proofload.har.HarEntry;
import dev.proofload.har.NameValue;
import dev.proofload.har.RecordedRequest;
import dev.proofload.net.Urls;
import dev.proofload.plan.importers.ImportedBody;
import dev.proofload.plan.importers.ImportedJourney;
import dev.proofload.plan.importers.ImportedRequest;
import dev.proofload.plan.importers.ImportedStep;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Picks the entries of a recording that become steps, folds redirects into them, and counts the rest. */
final class StepSelection {
    /** Headers that a browser adds for its cache, its connection or itself. */
    private static final Pattern OF_BROWSER =
            Pattern.compile("host|cookie|referer|sec-.*|priority|dnt|pragma|cache-control"
                    + "|purpose|upgrade-insecure-requests|if-none-match|if-modified-since|proxy-.*|alt-used"
                    + "|x-(client-data|browser-.*|devtools-.*)|trace(parent|state)");
    /** How many entries may lie between a redirect and the request that follows it. */
    private static final int FURTHEST_HOP = 50;

    private final ImportedJourney journey;
    private final Map<String, Integer> leftOut = new LinkedHashMap<>();
    private final Set<String> cookiesKnown = new HashSet<>();
    private final Set<String> cookiesLeftOut = new TreeSet<>();

    StepSelection(ImportedJourney journey) {
        this.journey = journey;
    }

    /** The server that gave pages and got the most requests, or of an API just the latter. */
    static String appOf(List<HarEntry> entries) {
        List<HarEntry> work = entries.stream()
                .filter(entry -> Urls.isHttp(entry.url()) && !isStatic(entry))
                .toList();
        Set<String> withPages = work.stream()
                .filter(entry -> entry.mediaType().contains("html") && entry.status() == 200)
                .filter(entry -> entry.header("Sec-Fetch-Dest").matches("|document"))
                .map(StepSelection::originOf)
                .collect(Collectors.toSet());
        return work.stream()
                .map(StepSelection::originOf)
                .filter(origin -> withPages.isEmpty() || withPages.contains(origin))
                .collect(Collectors.groupingBy(origin -> origin, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseThrow(() -> new BadInputException("it has no request to a web app, other than for static files."
                        + " Open the network panel first, and then load the app."));
    }

    static String originOf(HarEntry entry) {
        return ImportedRequest.originOf(entry.url());
    }

    List<RecordedStep> select(List<HarEntry> entries, Predicate<HarEntry> isOfApp) {
        List<HarEntry> open = new ArrayList<>();
        for (HarEntry entry : entries) {
            reasonToLeave(entry, isOfApp)
                    .ifPresentOrElse(reason -> leftOut.merge(reason, 1, Integer::sum), () -> open.add(entry));
        }
        ImportedJourney.requireFew(open.size());
        List<RecordedStep> steps = new ArrayList<>();
        while (!open.isEmpty()) {
            List<HarEntry> chain = chain(open);
            open.removeIf(entry -> chain.stream().anyMatch(hop -> hop.number() == entry.number()));
            step(chain).ifPresent(steps::add);
            chain.forEach(hop -> hop.cookiesSet().forEach(cookie -> cookiesKnown.add(cookie.name())));
        }
        leftOut.forEach(
                (reason, count) -> journey.note("Left out: " + Numbers.counted(count, "request") + " " + reason + "."));
        if (!cookiesLeftOut.isEmpty()) {
            journey.note("Left out: cookies that no reply set (" + String.join(", ", cookiesLeftOut) + ").");
        }
        return steps;
    }

    private static Optional<String> reasonToLeave(HarEntry entry, Predicate<HarEntry> isOfApp) {
        if (!Urls.isHttp(entry.url())
                || entry.status() == 101
                || entry.mediaType().equals("text/event-stream")) {
            return Optional.of("for a WebSocket or an event stream");
        } else if (!isOfApp.test(entry)) {
            return Optional.of("to " + originOf(entry)
                    + (isStatic(entry)
                            ? " for static files"
                            : ". If that is a part of your app, add --host "
                                    + StringUtils.substringAfter(originOf(entry), "://")));
        } else if (isStatic(entry)) {
            return Optional.of("for static files");
        } else if (entry.method().equals("OPTIONS")
                && !entry.header("Access-Control-Request-Method").isEmpty()) {
            return Optional.of("by which the browser asked for permission");
        }
        return entry.status() < 200 || entry.status() > 599 ? Optional.of("with no answer") : Optional.empty();
    }

    private static boolean isStatic(HarEntry entry) {
        boolean isData = entry.status() / 100 == 2
                && entry.mediaType().matches("text/html|application/json")
                && !entry.url().getPath().matches(".*\\.(map|webmanifest)");
        return entry.method().equals("GET")
                && (entry.header("Sec-Fetch-Dest").matches("script|style|image|font|manifest|audio|video|.*worker")
                        || entry.mediaType().matches("(audio|video)/.*|application/(wasm|x-javascript|font.*)")
                        || (!isData && RecordedRequest.isStatic(entry.url(), entry.type())));
    }

    /** The first entry, and the redirects that one step can follow from it. */
    private static List<HarEntry> chain(List<HarEntry> open) {
        List<HarEntry> chain = new ArrayList<>(List.of(open.get(0)));
        int reached = 0;
        for (int at = 1;
                at < open.size()
                        && at <= reached + FURTHEST_HOP
                        && open.get(reached).isRedirect();
                at++) {
            if (open.get(reached).location().equals(Optional.of(open.get(at).url()))) {
                chain.add(open.get(at));
                reached = at;
            }
        }
        // A step follows all of its redirects or none, and can keep values only from the last.
        boolean leaves = open.get(reached).isRedirect();
        List<HarEntry> later = open.subList(reached + 1, open.size());
        boolean losesValue = chain.subList(0, Math.max(0, chain.size() - 1)).stream()
                .anyMatch(hop -> valuesOnlyIn(hop, chain)
                        .anyMatch(value -> later.stream().anyMatch(entry -> sends(entry, value))));
        return leaves || losesValue ? chain.subList(0, 1) : chain;
    }

    private static Stream<String> valuesOnlyIn(HarEntry hop, List<HarEntry> chain) {
        String end = chain.get(chain.size() - 1).url().toString();
        Stream<String> ofAddress = hop.location().stream()
                .flatMap(location -> AddressPart.of(location.toString(), false).stream())
                .filter(part -> part.isSegment() || ValueShapes.isDistinctive(part.value()))
                .map(AddressPart::value);
        Stream<String> ofHeaders = hop.replyHeaders().stream()
                .filter(ReplyValues::isAppsOwn)
                .map(NameValue::value)
                .filter(ValueShapes::isDistinctive);
        return Stream.concat(ofAddress, ofHeaders)
                .filter(value -> !Encoded.decode(end).contains(value));
    }

    private static boolean sends(HarEntry entry, String value) {
        return Encoded.decode(entry.url().getRawPath() + "?" + entry.url().getRawQuery())
                        .contains(value)
                || entry.sent().get().contains(value)
                || entry.headers().stream()
                        .anyMatch(header ->
                                !OF_BROWSER.matcher(header.lowerName()).matches()
                                        && header.value().endsWith(value));
    }

    private Optional<RecordedStep> step(List<HarEntry> chain) {
        HarEntry first = chain.get(0);
        ImportedStep step = new ImportedStep("entry " + first.number());
        String type = first.header("Content-Type");
        String text = first.sent().get();
        ImportedBody body = journey.body(type, text, step);
        if (text.isEmpty() && !first.fields().isEmpty()) {
            body = type.startsWith("multipart/")
                    ? new ImportedBody("", first.fields(), List.of(), "")
                    : ImportedBody.ofText(first.fields().stream()
                            .map(field -> Urls.encode(field.name()) + "=" + Urls.encode(field.value()))
                            .collect(Collectors.joining("&")));
        }
        ImportedRequest request = new ImportedRequest(first.method(), first.url(), headers(first), body);
        boolean lost = body.equals(ImportedBody.NONE)
                ? NumberUtils.toLong(first.header("Content-Length")) > 0 || type.startsWith("multipart/")
                : StringUtils.containsAny(body.text(), '\uFFFD', '\0');
        Optional<String> obstacle =
                lost ? Optional.of("its body is binary, over 10 MB, or was not recorded") : request.obstacle();
        obstacle.ifPresent(why -> journey.note("Left out: " + step.place() + ", " + first.method() + " "
                + first.url().getRawPath() + ", since " + why + "."));
        return obstacle.isPresent() ? Optional.empty() : Optional.of(new RecordedStep(chain, step, request));
    }

    private List<NameValue> headers(HarEntry entry) {
        List<NameValue> headers = new ArrayList<>();
        for (NameValue header : entry.headers()) {
            if (header.is("Accept") && header.value().startsWith("text/html,")) {
                headers.add(new NameValue("Accept", "text/html,*/*;q=0.8"));
            } else if (!OF_BROWSER.matcher(header.lowerName()).matches()
                    && !(header.is("Accept") && header.value().equals("*/*"))) {
                headers.add(header);
            }
        }
        // Guards against forged requests look at one of the two.
        if (!entry.method().equals("GET")
                && entry.header("Origin").matches("|null")
                && !entry.header("Referer").isEmpty()) {
            headers.add(new NameValue("Referer", originOf(entry) + "/"));
        }
        List<String> own = new ArrayList<>();
        for (NameValue cookie : entry.cookiesSent()) {
            if (cookiesKnown.contains(cookie.name())) {
                continue;
            }
            if (Secrets.isSecret(cookie.name(), cookie.value())) {
                own.add(cookie.name() + "=" + cookie.value());
            } else {
                cookiesLeftOut.add(cookie.name());
            }
        }
        if (!own.isEmpty()) {
            headers.add(new NameValue("Cookie", String.join("; ", own)));
        }
        return headers;
    }
}
