package dev.proofload.plan.importers.openapi;

import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.yaml.YamlValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The parameters and variables of the plan that is being made. No two things get one name. */
final class PlanNames {
    private final Map<String, YamlValue> parameters = new LinkedHashMap<>();
    private final Map<String, String> byPurpose = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    PlanNames() {
        CommonParameters.ALL.forEach(field -> taken.add(plain(field.parameter())));
    }

    /** So that {@code pet_id} and {@code petId} are equal. */
    static String plain(String name) {
        return name.replaceAll("[^\\p{L}\\d]", "").toLowerCase(Locale.ROOT);
    }

    static boolean isId(String name) {
        return name.matches("(?s)(?i:(.*[_-])?(uu)?ids?)|.*[a-z](Id|ID|Uuid)s?");
    }

    static String camelCase(String words) {
        String joined = Stream.of(StringUtils.left(words, 60).split("[^A-Za-z0-9]+"))
                .map(word -> StringUtils.capitalize(
                        word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word))
                .collect(Collectors.joining());
        return StringUtils.uncapitalize(joined.matches("[A-Za-z].*") ? joined : "value" + joined);
    }

    /** Text from the file, written so that the plan sends it as it stands. */
    static String literal(String text) {
        return TextTemplate.escape(text.replace(TextTemplate.MARK, '\uFFFD'));
    }

    /** Text from the file for a name, which JMeter would evaluate. */
    static String label(String text) {
        return StringUtils.normalizeSpace(text.replaceAll("\\p{C}", " ").replace("${", "$ {"));
    }

    /** The same name each time for one purpose. */
    String variable(String purpose, String wanted) {
        return byPurpose.computeIfAbsent(purpose, unused -> {
            String start = camelCase(wanted);
            String name = start;
            for (int number = 2; !taken.add(plain(name)); number++) {
                name = start + number;
            }
            return name;
        });
    }

    /** Declares a parameter, and returns its name. With an empty default it must be given. */
    String parameter(String purpose, String wanted, String writtenDefault, String comment) {
        String name = variable("parameter " + purpose, wanted);
        parameters.putIfAbsent(name, YamlValue.text(writtenDefault).withComment(comment));
        return name;
    }

    /** A use of a parameter that must be given, and that all share who ask for this name. */
    String required(String wanted, String comment) {
        return Expressions.variable(parameter(plain(wanted), wanted, "", comment));
    }

    /** As {@link #required}, under a name that has its value masked. */
    String secret(String wanted, String comment) {
        return required(Secrets.isSecretName(camelCase(wanted)) ? wanted : wanted + " secret", comment);
    }

    Map<String, YamlValue> parameters() {
        return parameters;
    }
}
