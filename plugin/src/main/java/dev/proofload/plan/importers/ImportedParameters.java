package dev.proofload.plan.importers;

import dev.proofload.net.Urls;
import dev.proofload.results.Printable;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.yaml.YamlValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;

/** The parameters of an imported plan: its servers, its account and its secrets. Kept values get their names here too. */
public final class ImportedParameters {
    static final String URL = "url";
    static final String UNIQUE = "unique";

    private final Set<String> names = new HashSet<>(Set.of(UNIQUE));
    private final Map<String, YamlValue> declared = new LinkedHashMap<>();
    private final Map<String, String> servers = new LinkedHashMap<>();
    private final Map<String, String> users = new HashMap<>();
    private final Map<String, String> secrets = new LinkedHashMap<>();

    /** A name like this one that nothing else has. */
    public String newName(String like) {
        String wanted = NameWords.variable(like);
        String name = wanted;
        for (int use = 2; !names.add(name); use++) {
            name = wanted + use;
        }
        return name;
    }

    /** The parameter for a server's origin. The first is {@code url}, the base of the plan's requests. */
    public String server(String origin) {
        return servers.computeIfAbsent(origin, first -> declare(URL, YamlValue.text(origin)));
    }

    Map<String, String> servers() {
        return servers;
    }

    String user(String recorded) {
        return users.computeIfAbsent(
                recorded,
                first -> declare("username", YamlValue.text(TextTemplate.escape(recorded), YamlValue.Style.QUOTED)));
    }

    /** The parameter that takes a secret's place. Its name ends so that its value is masked in results. */
    String secret(String like, String recorded) {
        return secrets.computeIfAbsent(
                recorded, first -> declare(Secrets.isSecretName(like) ? like : like + " token", YamlValue.EMPTY));
    }

    /** The parameter of a secret that cannot be there by chance. */
    Optional<String> knownSecret(String value) {
        return Optional.ofNullable(secrets.get(value)).filter(name -> isTelling(value));
    }

    /** Those that a run must be given. */
    public List<String> required() {
        return List.copyOf(secrets.values());
    }

    Map<String, YamlValue> declared() {
        return declared;
    }

    /** A field's text, with a parameter wherever a secret still stands. */
    String hideIn(String written) {
        WrittenText text = WrittenText.parse(written);
        forEachSpelling((secret, name) -> text.replaceAll(secret, Expressions.variable(name)));
        return text.toString();
    }

    /** A name or a message, made safe to show. */
    public String shown(String plain) {
        WrittenText text = new WrittenText(Expressions.occurIn(plain) ? plain.replaceAll("\\$+\\{", "{") : plain);
        forEachSpelling((secret, name) -> text.replaceAll(secret, "{" + name + "}"));
        return Printable.of(text.toString());
    }

    private void forEachSpelling(BiConsumer<String, String> action) {
        secrets.forEach((secret, name) -> {
            if (isTelling(secret)) {
                action.accept(secret, name);
                action.accept(Urls.encode(secret), name);
            }
        });
    }

    /** A password such as "admin" or "password" is also a word of paths and pages. */
    private static boolean isTelling(String secret) {
        return secret.length() >= (StringUtils.isAlpha(secret) || StringUtils.isNumeric(secret) ? 12 : 6);
    }

    private String declare(String like, YamlValue byDefault) {
        String name = newName(like);
        declared.put(name, byDefault);
        return name;
    }
}
