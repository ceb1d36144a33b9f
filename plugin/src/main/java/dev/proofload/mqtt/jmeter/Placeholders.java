package dev.proofload.mqtt.jmeter;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.TextTemplate;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What stands in topics, client ids and payloads for one user or device. Unlike a variable, a placeholder also works in
 * a -J parameter, whose text JMeter never evaluates.
 */
record Placeholders(Run run, String user, String username) {
    private static final String[] PERSONAL = {"{user}", "{device}", "{username}"};

    /** For checking a setting before there is any user. */
    static Placeholders example(Run run) {
        return new Placeholders(run, "1", "user");
    }

    /** {@code position} counts from 0 on each engine; the numbers count from 1 and differ across engines. */
    static Placeholders of(Run run, int position, Optional<Account> account) {
        long number = run.share().number(position) + 1L;
        return new Placeholders(
                run, String.valueOf(number), account.map(Account::username).orElse(""));
    }

    /** For JSON whose variables are yet to be filled in. */
    Placeholders inJson() {
        return new Placeholders(
                run,
                user,
                TextTemplate.escape(new String(JsonStringEncoder.getInstance().quoteAsString(username))));
    }

    String fill(String text) {
        return StringUtils.replaceEach(text, PERSONAL, new String[] {user, user, username})
                .replace("{run}", run.id());
    }

    /** A topic as the filter that matches every user's. */
    static String forAllUsers(String topic) {
        return Stream.of(topic.split("/", -1))
                .map(level -> StringUtils.containsAny(level, PERSONAL) ? "+" : level)
                .collect(Collectors.joining("/"));
    }

    /** A text field, filled in and then parsed. */
    <T> T read(FieldCache fields, Field<String> field, Function<String, T> parser) {
        return fields.parse(field, text -> parser.apply(fill(text)));
    }
}
