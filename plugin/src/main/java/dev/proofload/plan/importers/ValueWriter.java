package dev.proofload.plan.importers;

import dev.proofload.plan.importers.SentValue.Place;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Decides how each value of one journey is written: as a parameter, a kept value, or the text that it is. */
final class ValueWriter {
    private static final Pattern PASSWORD = Pattern.compile("(?i).*(pass|pw).*");
    private static final Pattern USER =
            Pattern.compile("(?i).*((user|login|account).?(name|id)|users?|mail|log(in)?|identi(fier|ty))]?");
    private static final Pattern CREDENTIALS = Pattern.compile("(\\w+) +(\\S.*)");
    private static final Pattern WEB_TOKEN = Pattern.compile("eyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+");
    /** A named value inside a text: in XML, in JSON, or in a query. */
    private static final Pattern NAMED =
            Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:>([^<]++)(?=</)|\" *: *\"([^\"]++)|=\"?([^&;\"\\s]++))");

    private static final Pattern ID_OF_REQUEST = Pattern.compile("(?i).*(idempotency.?key|(request|correlation).?id)");

    private final ImportedPlan plan;
    private final ImportedParameters parameters;
    private final EarlierReplies replies;
    private final Map<String, String> scripts = new LinkedHashMap<>();
    private boolean hasAccount;
    private String user = "";

    ValueWriter(ImportedPlan plan, EarlierReplies replies) {
        this.plan = plan;
        this.replies = replies;
        parameters = plan.parameters();
    }

    /** The Groovy lines that must run before the journey's first request. */
    Collection<String> scripts() {
        return scripts.values();
    }

    /** The name with which the journey logged in, or empty text. */
    String user() {
        return user;
    }

    /** The first request with a password tells the account. */
    void findAccount(List<SentValue> values) {
        Optional<SentValue> password = values.stream().filter(this::isPassword).findFirst();
        if (hasAccount || password.isEmpty()) {
            return;
        }
        hasAccount = true;
        user = values.stream()
                .filter(each -> each.place() == password.get().place()
                        && USER.matcher(each.name()).matches())
                .map(SentValue::value)
                .filter(name -> !name.isBlank() && plan.unique().stream().noneMatch(name::contains))
                .findFirst()
                .orElse("");
        if (!user.isEmpty()) {
            parameters.user(user);
        }
        parameters.secret("password", password.get().value());
    }

    WrittenText write(SentValue sent, ImportedStep step) {
        String value = sent.value();
        WrittenText text = new WrittenText(value);
        if (value.isEmpty()) {
            return text;
        }
        if (isPassword(sent)) {
            text.replaceWhole(Expressions.variable(parameters.secret(sent.name(), value)));
        } else if (value.equals(user) && USER.matcher(sent.name()).matches()) {
            text.replaceWhole(Expressions.variable(parameters.user(user)));
        } else {
            parameters.knownSecret(value).map(Expressions::variable).ifPresent(text::replaceWhole);
        }
        if (text.isPlain()) {
            replies.substitute(sent, text, step);
            hideSecrets(sent, text, step);
        }
        parameters.servers().forEach((origin, name) -> {
            if ((value + "/").startsWith(origin + "/")) {
                text.replace(0, origin.length(), Expressions.variable(name));
            }
        });
        if (sent.place() == Place.HEADER && ID_OF_REQUEST.matcher(sent.name()).matches()) {
            text.replaceWhole(Expressions.variable("__UUID()"));
        }
        boolean typed = text.isPlain();
        if (sent.place() != Place.HEADER && sent.place() != Place.COOKIE) {
            makeUnique(text);
        }
        if (typed) {
            replies.typed(sent, text.toString(), step);
        }
        return text;
    }

    private void makeUnique(WrittenText text) {
        for (String unique : plan.unique()) {
            WrittenText longer = new WrittenText(unique);
            longer.replace(unique.length(), unique.length(), Expressions.variable(ImportedParameters.UNIQUE));
            if (text.replaceAll(unique, longer.toString())) {
                plan.madeUnique(unique);
                scripts.putIfAbsent(
                        ImportedParameters.UNIQUE,
                        "vars.put('unique', org.apache.commons.lang3.RandomStringUtils.random(8, 'abcdefghijklmnopqrstuvwxyz'))");
            }
        }
    }

    private void hideSecrets(SentValue sent, WrittenText text, ImportedStep step) {
        String value = sent.value();
        Matcher credentials = CREDENTIALS.matcher(value);
        if (sent.place() == Place.HEADER && isSecret(sent) && credentials.matches()) {
            if (!(credentials.group(1).equalsIgnoreCase("Basic") && writeBasic(credentials, text))) {
                hide(sent, "token", text, credentials.start(2), value.length(), step);
            }
        } else if (isSecret(sent)) {
            hide(sent, sent.name(), text, 0, value.length(), step);
        }
        WEB_TOKEN
                .matcher(value)
                .results()
                .forEach(token -> hide(sent, "token", text, token.start(), token.end(), step));
        for (Matcher named = NAMED.matcher(value); named.find(); ) {
            int group = named.group(2) != null ? 2 : named.group(3) != null ? 3 : 4;
            if (Secrets.isSecret(named.group(1), named.group(group))) {
                hide(sent, named.group(1), text, named.start(group), named.end(group), step);
            }
        }
    }

    private void hide(SentValue sent, String name, WrittenText text, int start, int end, ImportedStep step) {
        if (text.isFree(start, end)) {
            int known = parameters.required().size();
            String parameter = parameters.secret(name, sent.value().substring(start, end));
            text.replace(start, end, Expressions.variable(parameter));
            if (parameters.required().size() > known) {
                step.note("A secret in " + sent.description() + " is now the parameter " + parameter
                        + ". If it expires, add the step that gives it.");
            }
        }
    }

    private boolean writeBasic(Matcher credentials, WrittenText text) {
        String pair;
        try {
            pair = new String(Base64.getDecoder().decode(credentials.group(2)), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
        if (pair.indexOf(':') <= 0 || pair.endsWith(":")) {
            return false; // An API key in the place of the name.
        }
        String name = parameters.user(StringUtils.substringBefore(pair, ":"));
        String password = parameters.secret("password", StringUtils.substringAfter(pair, ":"));
        String variable = name + StringUtils.capitalize(password) + "Token";
        scripts.putIfAbsent(
                variable,
                "vars.put('" + variable + "', (vars.get('" + name + "') + ':' + vars.get('" + password
                        + "')).getBytes('UTF-8').encodeBase64().toString())");
        text.replace(credentials.start(2), credentials.end(2), Expressions.variable(variable));
        return true;
    }

    private boolean isPassword(SentValue sent) {
        return sent.isField()
                && !sent.value().isEmpty()
                && (replies.isPasswordField(sent.name())
                        || (isSecret(sent) && PASSWORD.matcher(sent.name()).matches()));
    }

    private static boolean isSecret(SentValue sent) {
        String value = sent.value();
        return switch (sent.place()) {
            case PATH -> value.length() >= 16 && Secrets.isSecret(sent.name(), value);
            case COOKIE -> value.length() >= 8 || Secrets.isSecretName(sent.name());
            case QUERY ->
                Secrets.isSecret(sent.name(), value)
                        || (sent.name().matches("key|code|ticket") && value.length() >= 16);
            default -> Secrets.isSecret(sent.name(), value) && !value.matches("true|false|null");
        };
    }
}
