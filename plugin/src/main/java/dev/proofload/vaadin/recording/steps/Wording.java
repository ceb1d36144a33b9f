package dev.proofload.vaadin.recording.steps;

import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Position;
import dev.proofload.vaadin.screen.StableText;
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
public final class Wording {
    private static final String TODAY = PlanText.expression("__time(yyyy-MM-dd)");

    private final StableText stable;
    private final List<String> unique;
    private final Set<LocalDate> today = new HashSet<>();
    private final Set<String> entered = new LinkedHashSet<>();
    private final Map<String, String> secrets = new HashMap<>();
    private final Map<String, String> lastTyped = new HashMap<>();
    private String username = "";

    public Wording(long recordedAt, String language, List<String> unique) {
        Instant instant = Instant.ofEpochMilli(recordedAt);
        LocalDate day = LocalDate.ofInstant(instant, ZoneId.systemDefault());
        // Chrome's HAR does not say in which zone it was made.
        today.addAll(List.of(day, LocalDate.ofInstant(instant, ZoneOffset.UTC)));
        this.unique = unique;
        this.stable = new StableText(day, Locale.forLanguageTag(language.replaceFirst("[,;].*", "")), unique);
    }

    public StableText stable() {
        return stable;
    }

    /** Either may be empty, since some providers ask for them on separate pages. */
    public void account(String name, String password) {
        if (!name.isEmpty()) {
            username = name;
            stable.varies(name);
            stable.varies(StringUtils.substringBefore(name, "@"));
        }
        if (!password.isEmpty()) {
            stable.varies(password);
            secrets.put(password, PlanText.PASSWORD);
        }
    }

    public boolean hasAccount() {
        return !username.isEmpty();
    }

    /** The expression that stands for a secret: {@code otherwise}, unless it already has one. */
    public String secret(String value, String otherwise) {
        if (value.isEmpty()) {
            return "";
        }
        stable.varies(value);
        return secrets.computeIfAbsent(value, unknown -> otherwise);
    }

    /** The expression for a whole value that is the user's name or a secret. */
    public Optional<String> personal(String value) {
        return !username.isEmpty() && value.equals(username)
                ? Optional.of(PlanText.USERNAME)
                : Optional.ofNullable(secrets.get(value));
    }

    public String typed(String value) {
        return personal(value).orElseGet(() -> {
            if (today.stream().anyMatch(day -> value.matches(day + "(T[\\d:.]+)?"))) {
                return TODAY + value.substring("yyyy-MM-dd".length());
            }
            stable.typed(value);
            entered(value);
            return shown(value);
        });
    }

    /** Notes a text that the user typed, chose or picked, and that the screen may show back. */
    public void entered(String text) {
        entered.remove(Words.tidy(text));
        entered.add(Words.tidy(text));
    }

    void typedInto(String label, String text) {
        lastTyped.put(label, text);
    }

    /** Whether this is what was last typed into a field with this label. */
    public boolean wasTypedInto(String label, String text) {
        return text.equals(lastTyped.get(label));
    }

    public boolean wasEntered(String text) {
        return entered.contains(text);
    }

    /** For the beginning of a text whose typing went on. */
    public void forgetLastEntered() {
        entered.stream()
                .reduce((earlier, later) -> later)
                .filter(stable::wasTyped)
                .ifPresent(entered::remove);
    }

    /** Those that make a row the user's own first, then the latest. */
    public List<String> entered() {
        List<String> texts = new ArrayList<>(entered);
        Collections.reverse(texts);
        texts.removeIf(text -> !stable.is(text) && !stable.isNumberedName(text));
        texts.sort(Comparator.comparing(text -> !stable.isUnique(text)));
        return texts;
    }

    public boolean mentionsToday(String text) {
        List<String> numbers = Stream.of(text.split("\\D+"))
                .map(number -> StringUtils.stripStart(number, "0"))
                .toList();
        return today.stream()
                .anyMatch(day -> numbers.contains(Integer.toString(day.getDayOfMonth()))
                        && (numbers.contains(Integer.toString(day.getYear()))
                                || numbers.contains(Integer.toString(day.getMonthValue()))));
    }

    public String shown(String text) {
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
    public String locator(Locator locator) {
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

    /** For a check that any matching row passes. */
    public String anyRow(Locator rows) {
        return StringUtils.removeEnd(locator(rows), " nth=1");
    }

    /** The typed text by which a row is found, if every user will type the same. */
    Optional<String> sharedRowText(Part part) {
        List<String> texts = part.filters().stream().map(Filter::value).toList();
        return part.kind() != Kind.ROW || texts.stream().anyMatch(stable::isUnique)
                ? Optional.empty()
                : texts.stream().filter(stable::wasTyped).findFirst();
    }

    /** A route with a star for each segment that names a record. */
    public String routePattern(String route) {
        return Stream.of(StringUtils.split(route, '/'))
                .map(segment -> stable.is(segment) && !entered.contains(segment) ? segment : "*")
                .collect(Collectors.joining("/"));
    }
}
