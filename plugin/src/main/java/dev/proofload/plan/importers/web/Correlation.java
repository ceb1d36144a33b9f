package dev.proofload.plan.importers.web;

import com.google.common.collect.Lists;
import dev.proofload.har.Encoded;
import dev.proofload.plan.importers.EarlierReplies;
import dev.proofload.plan.importers.ImportedParameters;
import dev.proofload.plan.importers.ImportedStep;
import dev.proofload.plan.importers.NameWords;
import dev.proofload.plan.importers.SentValue;
import dev.proofload.plan.importers.SentValue.Place;
import dev.proofload.plan.importers.WrittenText;
import dev.proofload.plan.importers.web.ReplyValue.Trait;
import dev.proofload.plan.importers.web.SourceChoice.Match;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.TextTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Document;

/**
 * Finds the reply that gave a sent value, and has its step keep it. Every source is first tried on the recorded reply,
 * with the code that a run uses.
 */
final class Correlation implements EarlierReplies {
    private static final Pattern USUAL_HEADER = Pattern.compile("(?i)accept.*|user-agent|origin|referer|content-type");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d]++");
    /** The ways to cut a longer text into possible tokens, from the widest. */
    private static final List<Pattern> TOKENS = Stream.of("[^\\s\"<>&;,]++", "[\\w.~+/-]++=*+", "[\\w-]++", "[^\\W_]++")
            .map(Pattern::compile)
            .toList();

    private static final Pattern ID_IN_ADDRESS = Pattern.compile("(?<=/)([A-Za-z][\\w-]*+)/(\\d++)(?![\\w.-])");
    /** How many replies are searched as text, and how many sources are tried, for one value. */
    private static final int MOST_TRIED = 30;

    private final ImportedParameters parameters;
    private final Set<String> wordsSent = new HashSet<>();
    private final List<RecordedStep> replied = new ArrayList<>();
    private final Map<String, List<ReplyValue>> byValue = new HashMap<>();
    private final Map<ReplyValue, String> variables = new HashMap<>();
    private final Map<String, String> recorded = new HashMap<>(Map.of("unique", ""));
    private final Map<String, String> typedTexts = new LinkedHashMap<>();
    private final Set<String> typedValues = new HashSet<>();
    private final Set<String> passwordFields = new HashSet<>();

    Correlation(ImportedParameters parameters) {
        this.parameters = parameters;
    }

    /** Only values that some request may hold are remembered, which bounds the memory. */
    void expect(List<RecordedStep> steps) {
        steps.stream()
                .flatMap(step -> step.request.values().stream())
                .forEach(sent -> WORD.matcher(sent.value()).results().forEach(word -> wordsSent.add(word.group())));
    }

    /** The variables' values in the recording. */
    Map<String, String> recorded() {
        return recorded;
    }

    Set<String> typedTexts() {
        return typedTexts.keySet();
    }

    void learn(RecordedStep step, Optional<Document> page) {
        page.ifPresent(html ->
                passwordFields.addAll(html.select("input[type=password]").eachAttr("name")));
        new ReplyValues(step, typedTexts, this::mayBeSent)
                .find(page)
                .forEach(found -> byValue.computeIfAbsent(found.value(), any -> new ArrayList<>())
                        .add(found));
        replied.add(step);
    }

    private boolean mayBeSent(String value) {
        Matcher word = WORD.matcher(value);
        return word.find() && wordsSent.contains(word.group());
    }

    @Override
    public boolean isPasswordField(String name) {
        return passwordFields.contains(name);
    }

    @Override
    public void substitute(SentValue sent, WrittenText text, ImportedStep step) {
        if (sent.place() == Place.HEADER && USUAL_HEADER.matcher(sent.name()).matches()) {
            return;
        }
        String value = sent.value();
        Optional<String> whole = fromValues(sent, step).or(() -> fromText(sent)).or(() -> fromMissingPage(sent, step));
        if (whole.isPresent()) {
            text.replaceWhole(whole.get());
            return;
        }
        for (Pattern tokens : TOKENS) {
            tokens.matcher(value)
                    .results()
                    .filter(token -> token.group().length() < value.length())
                    .forEach(token -> {
                        SentValue part = new SentValue(sent.place(), sent.name(), token.group(), sent.owner());
                        boolean credentials = sent.place() == Place.HEADER
                                && Secrets.isSecretName(sent.name())
                                && token.start() > 0
                                && token.end() == value.length();
                        if (text.isFree(token.start(), token.end())
                                && (credentials || ValueShapes.isDistinctive(token.group()))) {
                            fromValues(part, step)
                                    .or(() -> fromText(part))
                                    .ifPresent(found -> text.replace(token.start(), token.end(), found));
                        }
                    });
        }
        ID_IN_ADDRESS
                .matcher(value)
                .results()
                .filter(id -> text.isFree(id.start(2), id.end(2)))
                .forEach(id -> fromValues(new SentValue(Place.PATH, id.group(1), id.group(2), id.group(1)), step)
                        .ifPresent(found -> text.replace(id.start(2), id.end(2), found)));
    }

    @Override
    public void typed(SentValue sent, String written, ImportedStep step) {
        String value = sent.value();
        if (sent.place() == Place.HEADER && USUAL_HEADER.matcher(sent.name()).matches()) {
            return;
        }
        if (typedValues.add(keyOf(sent)) && ValueShapes.looksGenerated(value)) {
            step.note(StringUtils.capitalize(sent.description())
                    + " looks generated, but no reply gave it. It is sent as recorded.");
        }
        if (sent.isField()
                && ValueShapes.isQuotable(value)
                && value.chars().anyMatch(Character::isLetter)
                && !value.matches("true|false|yes|off")) {
            typedTexts.put(value, written);
        }
    }

    private static String keyOf(SentValue sent) {
        return (ValueShapes.isDistinctive(sent.value()) ? "" : SourceChoice.nounOf(sent)) + "=" + sent.value();
    }

    private Optional<String> fromValues(SentValue sent, ImportedStep step) {
        boolean typedBefore = typedValues.contains(keyOf(sent));
        Function<ReplyValue, Match> match = found -> SourceChoice.of(sent, found, typedBefore);
        // The sort is stable. Of equals the latest reply wins, and within it the first place.
        List<ReplyValue> sources = byValue.getOrDefault(sent.value(), List.of()).stream()
                .filter(found -> match.apply(found) != Match.NONE)
                .sorted(Comparator.comparing(match)
                        .thenComparing(found -> !found.is(Trait.CREATED))
                        .thenComparing(found ->
                                !(found.is(Trait.ID) && !found.is(Trait.CREATED) && variables.containsKey(found)))
                        .thenComparing(found -> found.is(Trait.BY_POSITION))
                        .thenComparing(found -> -found.step().entries.get(0).start()))
                .limit(MOST_TRIED)
                .toList();
        for (ReplyValue found : sources) {
            boolean known = variables.containsKey(found);
            if (match.apply(found) == Match.POSSIBLE || !(known || isFoundAgain(found))) {
                continue;
            }
            String what = StringUtils.capitalize(sent.description());
            if (match.apply(found) == Match.LIKELY) {
                step.note(what + " is taken for the id that "
                        + found.step().step.place() + " created, though their names differ.");
            } else if (found.is(Trait.BY_POSITION) && !known) {
                step.note(what + " is picked by its position in the reply of "
                        + found.step().step.place() + ".");
            }
            return Optional.of(keep(amongItsIds(sent, found, sources, step)));
        }
        if (!sources.isEmpty() && !typedBefore) {
            step.note(StringUtils.capitalize(sent.description())
                    + " is sent as recorded, though it may come from the reply of "
                    + sources.get(0).step().step.place() + ".");
        }
        return Optional.empty();
    }

    private ReplyValue amongItsIds(SentValue sent, ReplyValue found, List<ReplyValue> sources, ImportedStep step) {
        List<ReplyValue> others = SourceChoice.equalByChance(found, sources);
        if (others.isEmpty()) {
            return found;
        }
        Optional<ReplyValue> settled = sources.stream()
                .filter(other -> SourceChoice.settles(sent, found, other) && isFoundAgain(other))
                .findFirst();
        if (settled.isEmpty()) {
            step.note(StringUtils.capitalize(sent.description()) + " is taken from " + found.source()
                    + " in the reply of " + found.step().step.place() + ", where "
                    + others.get(0).source() + " had the same value.");
        }
        return settled.orElse(found);
    }

    /** For a token in a script, an attribute or XML, which is found by the text before it. */
    private Optional<String> fromText(SentValue sent) {
        String value = sent.value();
        if (typedValues.contains(keyOf(sent))
                || !(ValueShapes.looksGenerated(value)
                        || (ValueShapes.isDistinctive(value)
                                && (sent.place() == Place.PATH
                                        || NameWords.isId(sent.name())
                                        || Secrets.isSecret(sent.name(), value))))) {
            return Optional.empty();
        }
        for (RecordedStep step : Lists.reverse(replied).subList(0, Math.min(MOST_TRIED, replied.size()))) {
            String body = step.text();
            int at = body.indexOf(value);
            if (at < 0) {
                continue;
            }
            int end = at + value.length();
            String before = body.substring(Math.max(0, at - 30), at)
                    .replaceFirst("(?s).*[\\d\\n]", "")
                    .stripLeading();
            String stop = end < body.length() ? ValueShapes.literal(body.substring(end, end + 1)) : "\\s";
            String name = sent.place() == Place.PATH ? NameWords.noun(sent.name()) + " id" : sent.name();
            ReplyValue found = new ReplyValue(
                    step,
                    value,
                    name,
                    "",
                    TextTemplate.escape("regex " + ValueShapes.literal(before) + "([^" + stop + "]+)"),
                    Set.of());
            if (isFoundAgain(found)) {
                return Optional.of(keep(found));
            }
        }
        return Optional.empty();
    }

    /** Chrome forgets a page's body when it loads the next. A form's token was surely a hidden field of it. */
    private Optional<String> fromMissingPage(SentValue sent, ImportedStep step) {
        if (sent.place() != Place.FORM
                || !(Secrets.isSecret(sent.name(), sent.value()) || sent.name().matches("__[A-Z]+"))) {
            return Optional.empty();
        }
        return Lists.reverse(replied).stream()
                .filter(RecordedStep::isPage)
                .findFirst()
                .filter(page -> page.text().isEmpty())
                .map(page -> {
                    step.note("The page of " + page.step.place() + " was not recorded, and is assumed to hold "
                            + sent.description() + ".");
                    return keep(new ReplyValue(
                            page,
                            sent.value(),
                            sent.name(),
                            "",
                            "css " + ReplyValues.named("input", sent.name()) + " @value",
                            Set.of()));
                });
    }

    private boolean isFoundAgain(ReplyValue found) {
        return found.step()
                .kept(found.source(), recorded)
                .map(value -> found.is(Trait.ENCODED) ? Encoded.decode(value) : value)
                .equals(Optional.of(found.value()));
    }

    private String keep(ReplyValue found) {
        String variable = Expressions.variable(variables.computeIfAbsent(found, first -> {
            String name = parameters.newName(found.variable());
            found.step().step.keys().withObjectProperty("keep").put(name, found.source());
            recorded.put(name, found.value());
            return name;
        }));
        return found.is(Trait.ENCODED) ? Expressions.variable("__urldecode(" + variable + ")") : variable;
    }
}
