package dev.proofload.stores.read;

import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One participant as the user declared it. Immutable.
 *
 * @param texts by the keys of {@link ParticipantFields}; a field that is left out has its default
 * @param folder what its paths are relative to
 */
public record DeclaredParticipant(String name, Map<String, String> texts, Path folder) implements Settings {
    @Override
    public <T> T get(Field<T> field) {
        try {
            return field.parse(text(field));
        } catch (BadInputException e) {
            throw e.at("field \"" + field.label() + "\" (" + field.key() + ")");
        }
    }

    /** The participants of comma-separated URLs. A comma inside a URL stays. */
    public static List<DeclaredParticipant> ofUrls(String urls, Map<String, String> shared, Path folder) {
        return Stream.of(urls.split("(?i)\\s*,[\\s,]*(?=[a-z]+://|$)", -1))
                .map(String::strip)
                .filter(url -> !url.isEmpty())
                .map(url -> new DeclaredParticipant(url, shared, folder).withUrl(url))
                .toList();
    }

    public DeclaredParticipant withUrl(String url) {
        Map<String, String> changed = new HashMap<>(texts);
        changed.put(ParticipantFields.URL.key(), url);
        return new DeclaredParticipant(name, changed, folder);
    }

    public void hideSecrets(Secrets secrets) {
        texts.forEach(secrets::add);
    }

    /** Equal for two declarations that ask the same store the same question. */
    public List<String> question() {
        String address = text(ParticipantFields.URL)
                .strip()
                .replaceFirst("(?i)(^|//)(localhost|\\[::1])(?=[:/]|$)", "$1127.0.0.1")
                .replaceFirst("(?i)^(http://[^/:]+):80(?=/|$)|^(https://[^/:]+):443(?=/|$)", "$1$2")
                .replaceFirst("/+$", "");
        return Stream.concat(
                        Stream.of(address.toLowerCase(Locale.ROOT)),
                        Stream.<Field<?>>of(
                                        ParticipantFields.METHOD,
                                        ParticipantFields.QUERY,
                                        ParticipantFields.SCRIPT,
                                        ParticipantFields.HEADERS,
                                        ParticipantFields.SERVER_NAME,
                                        ParticipantFields.USER,
                                        ParticipantFields.ENTRIES_PATH)
                                .map(field -> StringUtils.normalizeSpace(text(field))))
                .toList();
    }

    TlsSettings tls() {
        return TlsSettings.read(this, this::path);
    }

    public Path path(String text) {
        return folder.resolve(text.strip());
    }

    String text(Field<?> field) {
        return texts.getOrDefault(field.key(), field.defaultText());
    }
}
