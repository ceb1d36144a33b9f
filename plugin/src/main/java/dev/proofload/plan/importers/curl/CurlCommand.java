package dev.proofload.plan.importers.curl;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.har.NameValue;
import dev.proofload.net.Urls;
import dev.proofload.plan.importers.ImportedBody;
import dev.proofload.plan.importers.ImportedJourney;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.plan.importers.ImportedRequest;
import dev.proofload.plan.importers.ImportedStep;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What one curl command sends. */
final class CurlCommand {
    /** These change only what curl prints, or ask for what a step does anyway. */
    private static final Pattern HARMLESS = Pattern.compile(
            "--(silent|show-error|verbose|include|fail|fail-with-body"
                    + "|globoff|output|remote-name|write-out|dump-header|no-buffer|progress-bar|no-progress-meter|basic|http1\\.1)");

    private final ImportedPlan plan;
    private final ImportedJourney journey;
    private final ImportedStep step;
    private final List<String> urls = new ArrayList<>();
    private final List<NameValue> headers = new ArrayList<>();
    private final List<NameValue> implied = new ArrayList<>();
    private final List<String> data = new ArrayList<>();
    private final List<String> query = new ArrayList<>();
    private final List<NameValue> parts = new ArrayList<>();
    private final List<NameValue> files = new ArrayList<>();
    private final ObjectNode settings = JsonNodeFactory.instance.objectNode();
    private String method = "";
    private String usualMethod = "";
    private String file = "";
    private boolean dataInQuery;
    private boolean hasUnknownOption;

    CurlCommand(ImportedPlan plan, ImportedJourney journey, ShellCommand command) {
        this.plan = plan;
        this.journey = journey;
        step = new ImportedStep("line " + command.line());
        command.unexpanded().forEach(text -> step.note(text + " stays text, since no shell fills it in."));
        CurlOptions.of(command.words().subList(1, command.words().size()))
                .forEach(option -> read(option.name(), option.value()));
    }

    private void read(String option, String value) {
        switch (option) {
            case "--url" -> urls.add(value);
            case "--url-query" -> query.add(urlEncoded(option, value));
            case "--request" -> method = value.toUpperCase(Locale.ROOT);
            case "--header" -> addHeader(value);
            case "--user-agent" -> implied.add(new NameValue("User-Agent", value));
            case "--referer" -> implied.add(new NameValue("Referer", StringUtils.removeEnd(value, ";auto")));
            case "--range" -> implied.add(new NameValue("Range", "bytes=" + value));
            case "--oauth2-bearer" -> implied.add(new NameValue("Authorization", "Bearer " + value));
            case "--user" -> logIn(value);
            case "--cookie" -> {
                if (value.contains("=")) {
                    headers.add(new NameValue("Cookie", value));
                } else {
                    step.note("The file of --cookie is not read. Each user keeps the cookies that it is given.");
                }
            }
            case "--data", "--data-ascii", "--data-binary" -> addData(value);
            case "--data-raw" -> data.add(value);
            case "--data-urlencode" -> data.add(urlEncoded(option, value));
            case "--json" -> {
                implied.add(new NameValue("Content-Type", "application/json"));
                implied.add(new NameValue("Accept", "application/json"));
                addData(value);
            }
            case "--form", "--form-string" -> addPart(value, option.equals("--form"));
            case "--upload-file" -> {
                usualMethod = "PUT";
                implied.add(new NameValue("Content-Type", "application/octet-stream"));
                file = path(value);
            }
            case "--get" -> dataInQuery = true;
            case "--head" -> usualMethod = "HEAD";
            case "--location" -> settings.put("followRedirects", true);
            case "--max-time" -> settings.put("timeout", Math.round(1000 * seconds(value)));
            case "--compressed" -> plan.http().put("compression", "all");
            case "--http2" -> plan.http().put("httpVersion", "auto");
            case "--http2-prior-knowledge" -> plan.http().put("httpVersion", "2");
            case "--insecure" -> {
                plan.http().put("insecure", "true");
                step.note("Because of --insecure, the whole plan accepts any certificate.");
            }
            default -> {
                if (!HARMLESS.matcher(option).matches()) {
                    hasUnknownOption = true;
                    step.note("The option " + CurlOptions.spelt(option) + " is not understood, and was left out.");
                }
            }
        }
    }

    private static double seconds(String value) {
        try {
            return Parsers.decimal(0.001, 86_400).apply(value);
        } catch (BadInputException e) {
            throw e.at("--max-time");
        }
    }

    /** "Name:" takes a header away, and "Name;" sends it empty. */
    private void addHeader(String line) {
        int colon = line.indexOf(':', 1);
        if (colon < 0 && line.endsWith(";")) {
            headers.add(new NameValue(StringUtils.chop(line), ""));
        } else if (colon < 0) {
            step.note("A --header that is not written as Name: value was left out.");
        } else if (!line.substring(colon + 1).isBlank()) {
            headers.add(new NameValue(
                    line.substring(0, colon).strip(), line.substring(colon + 1).strip()));
        }
    }

    /** Without a password curl asks for one, and so will the plan. */
    private void logIn(String account) {
        byte[] pair = (account.contains(":") ? account : account + ":?").getBytes(StandardCharsets.UTF_8);
        implied.add(
                new NameValue("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair)));
    }

    private void addData(String value) {
        if (value.startsWith("@")) {
            file = path(value.substring(1));
        } else {
            data.add(value);
        }
    }

    private String urlEncoded(String option, String value) {
        if (!value.contains("=") && value.contains("@")) {
            throw new BadInputException(
                    option + " reads a file, which a step cannot. Put the file's text in its place.");
        }
        int equals = value.indexOf('=');
        return (equals > 0 ? value.substring(0, equals + 1) : "") + Urls.encode(value.substring(equals + 1));
    }

    private void addPart(String part, boolean interpreted) {
        String name = StringUtils.substringBefore(part, "=");
        String value = StringUtils.substringAfter(part, "=");
        if (interpreted && value.startsWith("@")) {
            files.add(new NameValue(name, path(value.substring(1).replace("\"", ""))));
        } else if (interpreted && value.startsWith("<")) {
            throw new BadInputException(
                    "--form reads a field from a file, which a step cannot. Put the file's text in its place.");
        } else {
            String text = interpreted ? value.replaceFirst(";\\s*type=[^;\"]*$", "") : value;
            if (!text.equals(value)) {
                step.note("The type of the field " + name + " was left out.");
            }
            parts.add(new NameValue(name, interpreted ? StringUtils.unwrap(text, '"') : text));
        }
    }

    private String path(String given) {
        if (given.equals("-") || given.isBlank()) {
            throw new BadInputException("the body is read from standard input. Name a file in its place.");
        }
        step.note("It sends the file " + StringUtils.substringBefore(given, ";")
                + ", which is looked for from the plan's folder.");
        return given;
    }

    /** Adds a step for each address. */
    void addSteps() {
        // What has no scheme may be the value of an option that is not known.
        List<String> whole = urls.stream().filter(url -> url.contains("://")).toList();
        List<String> addresses = hasUnknownOption && !whole.isEmpty() ? whole : urls;
        if (addresses.isEmpty()) {
            throw new BadInputException("the command has no address.");
        }
        for (int index = 0; index < addresses.size(); index++) {
            addStep(addresses.get(index), index == 0 ? step : new ImportedStep(step.place()));
        }
    }

    private void addStep(String address, ImportedStep own) {
        if (address.matches("(?is)(data|blob):.*|(?!https?:)[\\w+-]+://.*")) {
            journey.note("Left out: " + step.place() + ", whose address is not HTTP.");
            return;
        }
        URI url = url(address);
        if (url.getUserInfo() != null) {
            logIn(url.getUserInfo());
        }
        boolean sends = !file.isEmpty() || !parts.isEmpty() || !files.isEmpty() || (!data.isEmpty() && !dataInQuery);
        List<NameValue> all = new ArrayList<>(headers);
        all.removeIf(header -> header.is("Host") && header.value().equalsIgnoreCase(url.getRawAuthority()));
        Stream.concat(
                        implied.stream(),
                        Stream.of(new NameValue("Content-Type", "application/x-www-form-urlencoded"))
                                .filter(any -> sends))
                .forEachOrdered(header ->
                        all.addAll(NameValue.all(all, header.name()).isEmpty() ? List.of(header) : List.of()));
        ImportedRequest request = new ImportedRequest(
                StringUtils.firstNonEmpty(method, usualMethod, sends ? "POST" : "GET"), url, all, body(all, own));
        if (request.obstacle().isPresent()) {
            journey.note("Left out: " + step.place() + ", since "
                    + request.obstacle().get() + ".");
            return;
        }
        journey.add(own, request);
        own.keys().setAll(settings);
        if (own.keys().has("form") && !settings.has("followRedirects")) {
            own.keys().putObject("expect").putArray("status").add("2xx").add("3xx");
        }
    }

    private ImportedBody body(List<NameValue> all, ImportedStep own) {
        boolean multipart = !parts.isEmpty() || !files.isEmpty();
        if (Stream.of(multipart, !file.isEmpty(), !data.isEmpty())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BadInputException("the command joins bodies of different kinds, and a step sends one.");
        }
        return multipart || !file.isEmpty()
                ? new ImportedBody("", parts, files, file)
                : journey.body(NameValue.first(all, "Content-Type"), dataInQuery ? "" : String.join("&", data), own);
    }

    private URI url(String address) {
        // Chrome escapes brackets and braces, which curl would take for a range of addresses.
        String text = StringUtils.substringBefore(address, "#").replaceAll("\\\\([\\[\\]{}])", "$1");
        String more = Stream.concat(dataInQuery ? data.stream() : Stream.empty(), query.stream())
                .collect(Collectors.joining("&"));
        String whole = (text.matches("(?is)https?://.*") ? "" : "http://")
                + text
                + (more.isEmpty() ? "" : text.contains("?") ? "&" : "?")
                + more;
        BadInputException refusal =
                new BadInputException("the command has an address that is not like https://shop.test/path.");
        try {
            URI url = Urls.resolve(URI.create("http://localhost/"), whole);
            if (url.getHost() == null) {
                throw refusal;
            }
            return url;
        } catch (BadInputException e) {
            throw refusal; // Its own message would quote the address, which may hold a token.
        }
    }
}
