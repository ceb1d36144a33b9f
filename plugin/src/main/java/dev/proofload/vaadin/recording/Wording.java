package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Position;
import dev.proofload.vaadin.screen.Steady;
import dev.proofload.vaadin.screen.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns what was typed and shown in one recording into what a plan may say for any user on any day. */
final class Wording {
    private static final String TODAY = PlanText.expression("__time(yyyy-MM-dd)");

    private final Steady steady;
    private final List<String> unique;
    private final Set<LocalDate> today = new HashSet<>();
    private final Set<String> entered = new LinkedHashSet<>();
    private final Map<String, String> secrets = new HashMap<>();
    private String username = "";

    Wording(long recordedAt, String language, List<String> unique) {
        Instant instant = Instant.ofEpochMilli(recordedAt);
        LocalDate day = LocalDate.ofInstant(instant, ZoneId.systemDefault());
        // Chrome's HAR does not say in which zone it was made.
        today.addAll(List.of(day, LocalDate.ofInstant(instant, ZoneOffset.UTC)));
        this.unique = unique;
        this.steady = new Steady(day, Locale.forLanguageTag(language.replaceFirst("[,;].*", "")), unique);
    }

    Steady steady() {
        return steady;
    }

    /** Either may be empty, since some providers ask for them on separate pages. */
    void account(String name, String password) {
        if (!name.isEmpty()) {
            username = name;
            steady.varies(name);
            steady.varies(StringUtils.substringBefore(name, "@"));
        }
        if (!password.isEmpty()) {
            steady.varies(password);
            secrets.put(password, PlanText.PASSWORD);
        }
    }

    boolean hasAccount() {
        return !username.isEmpty();
    }

    /** The expression that stands for a secret: {@code otherwise}, unless it already has one. */
    String secret(String value, String otherwise) {
        if (value.isEmpty()) {
            return "";
        }
        steady.varies(value);
        return secrets.computeIfAbsent(value, unknown -> otherwise);
    }

    /** The expression for a whole value that is the user's name or a secret. */
    Optional<String> personal(String value) {
        return !username.isEmpty() && value.equals(username)
                ? Optional.of(PlanText.USERNAME)
                : Optional.ofNullable(secrets.get(value));
    }

    String typed(String value) {
        return personal(value).orElseGet(() -> {
            if (today.stream().anyMatch(day -> value.matches(day + "(T[\\d:.]+)?"))) {
                return TODAY + value.substring("yyyy-MM-dd".length());
            }
            steady.typed(value);
            entered(value);
            return shown(value);
        });
    }

    /** Notes a text that the user typed, chose or picked, and that the screen may show back. */
    void entered(String text) {
        entered.remove(Words.tidy(text));
        entered.add(Words.tidy(text));
    }

    /** For the beginning of a text whose typing went on. */
    void forgetLastEntered() {
        entered.stream()
                .reduce((earlier, later) -> later)
                .filter(steady::wasTyped)
                .ifPresent(entered::remove);
    }

    /** Those that make a row the user's own first, then the latest. */
    List<String> entered() {
        List<String> texts = new ArrayList<>(entered);
        Collections.reverse(texts);
        texts.removeIf(text -> !steady.is(text) && !steady.isNumberedName(text));
        texts.sort(Comparator.comparing(text -> !steady.isUnique(text)));
        return texts;
    }

    boolean mentionsToday(String text) {
        List<String> numbers = Stream.of(text.split("\\D+"))
                .map(number -> StringUtils.stripStart(number, "0"))
                .toList();
        return today.stream()
                .anyMatch(day -> numbers.contains(Integer.toString(day.getDayOfMonth()))
                        && (numbers.contains(Integer.toString(day.getYear()))
                                || numbers.contains(Integer.toString(day.getMonthValue()))));
    }

    String shown(String text) {
        if (unique.isEmpty()) {
            return text;
        }
        String any = unique.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        return text.replaceAll(any, "$0" + PlanText.UNIQUE);
    }

    /** Earlier loops and other users leave rows with the same typed text, so any of those will do unless it is made unique. */
    String locator(Locator locator) {
        List<Part> parts = new ArrayList<>();
        for (Part part : locator.parts()) {
            List<Filter> filters = part.filters().stream()
                    .map(filter -> new Filter(filter.key(), filter.column(), filter.contains(), shown(filter.value())))
                    .toList();
            Position position = part.position();
            if (part.kind() == Kind.ROW && !filters.equals(part.filters())) {
                position = null;
            } else if (position == null && sharedRowText(part).isPresent()) {
                position = new Position(1);
            }
            parts.add(new Part(part.kind(), filters, position));
        }
        return new Locator(parts).toString();
    }

    /** The typed text by which a row is found, if every user will type the same. */
    Optional<String> sharedRowText(Part part) {
        List<String> texts = part.filters().stream().map(Filter::value).toList();
        return part.kind() != Kind.ROW || texts.stream().anyMatch(steady::isUnique)
                ? Optional.empty()
                : texts.stream().filter(steady::wasTyped).findFirst();
    }

    /** A route with a star for each segment that names a record. */
    String routePattern(String route) {
        return Stream.of(StringUtils.split(route, '/'))
                .map(segment -> steady.is(segment) && !entered.contains(segment) ? segment : "*")
                .collect(Collectors.joining("/"));
    }
}
