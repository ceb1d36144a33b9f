package dev.proofload.system.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.Account;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A person's visit as a HAR file, and what the server's journal holds of it. A browser is slow, so a visit on Vaadin 24
 * is read from {@code resources/recordings}. {@code -DrecordLive=true} makes every visit in Chromium, and
 * {@code -DupdateRecordings=true} also stores it.
 */
record Recorded(Path har, String username, List<String> journal) {
    private static final Path STORED = Product.CHECKOUT.resolve("testbed/system-tests/src/test/resources/recordings");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ROUTE = Pattern.compile("\"route\\\\\":\\\\\"/?([\\w-]*)");
    private static final Pattern STATIC_TYPE = Pattern.compile("javascript|css|font|image");

    /** What a stored file holds beside the HAR's own log. */
    record Session(String username, List<String> journal, List<Integer> ports, String day) {}

    /** A visit to the gallery by somebody new. {@code otherPorts} are those of further servers that the browser sees. */
    static Recorded inGallery(
            String name, Gallery gallery, String push, BiConsumer<Visit, Account> visit, Integer... otherPorts)
            throws IOException {
        Supplier<Recorded> live = () -> {
            Account person =
                    Gallery.account("recorded-" + Gallery.newAccount(push).username());
            Path har = Chromium.record(name, browser -> visit.accept(browser, person));
            return new Recorded(har, person.username(), gallery.journal(person.username()));
        };
        List<Integer> ports =
                Stream.concat(Stream.of(gallery.port()), Stream.of(otherPorts)).toList();
        return gallery.build() == GalleryBuild.VAADIN_24 ? of(name, ports, live) : live.get();
    }

    static Recorded of(String name, List<Integer> ports, Supplier<Recorded> live) throws IOException {
        Path file = STORED.resolve(name + ".har.gz");
        if (Boolean.getBoolean("updateRecordings")) {
            live.get().store(file, ports);
        } else if (Boolean.getBoolean("recordLive")) {
            return live.get();
        }
        return read(file, name, ports);
    }

    /** The visit that another test stores under this name. */
    static Recorded stored(String name, Gallery gallery) throws IOException {
        return read(STORED.resolve(name + ".har.gz"), name, List.of(gallery.port()));
    }

    /** The first segment of each route to which a stored visit to the gallery went. */
    static Set<String> routesOfTheGallery() throws IOException {
        Set<String> routes = new HashSet<>();
        try (Stream<Path> files = Files.list(STORED)) {
            for (Path file : files.toList()) {
                try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
                    String har = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                    if (har.contains("/gallery/")) {
                        ROUTE.matcher(har).results().forEach(route -> routes.add(route.group(1)));
                    }
                }
            }
        }
        return routes;
    }

    private void store(Path file, List<Integer> ports) throws IOException {
        ObjectNode whole = (ObjectNode) JSON.readTree(har.toFile());
        for (JsonNode entry : whole.at("/log/entries")) {
            ObjectNode content = entry.withObject("/response/content");
            if (STATIC_TYPE.matcher(content.path("mimeType").asText()).find()) {
                content.remove("text");
            }
        }
        whole.putPOJO("_session", new Session(username, journal, ports, today()));
        Files.createDirectories(file.getParent());
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            JSON.writeValue(out, whole);
        }
    }

    /** As if the visit had been to the servers that run now. A plan types the day on which it runs. */
    private static Recorded read(Path file, String name, List<Integer> ports) throws IOException {
        ObjectNode whole;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            whole = (ObjectNode) JSON.readTree(in);
        }
        Session session = JSON.treeToValue(whole.remove("_session"), Session.class);
        String text = Pattern.compile("(127\\.0\\.0\\.1(?::|%3A))(\\d+)")
                .matcher(whole.toString())
                .replaceAll(address -> "$1" + ports.get(session.ports().indexOf(Integer.valueOf(address.group(2)))));
        return new Recorded(
                Files.writeString(Product.scratch("recording").resolve(name + ".har"), text),
                session.username(),
                session.journal().stream()
                        .map(line -> line.replace(session.day(), today()))
                        .toList());
    }

    private static String today() {
        return LocalDate.now(ZoneOffset.UTC).toString();
    }
}
