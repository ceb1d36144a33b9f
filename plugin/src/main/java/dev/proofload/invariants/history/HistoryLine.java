package dev.proofload.invariants.history;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields of one line, in any order. It is read without data binding, since a check reads millions several times. */
final class HistoryLine {
    private static final Function<String, Outcome> OUTCOME = Parsers.oneOf(List.of(Outcome.values()));
    private static final Function<String, KeyEffect.Verb> VERB = Parsers.oneOf(List.of(KeyEffect.Verb.values()));

    private String type = "";
    private long number;
    private String invariant = "";
    private long time = -1;
    private long began;
    private String user = "";
    private String step = "";
    private List<KeyEffect> effects = List.of();
    private String outcome = "";
    private String answer = "";
    private int attempts = 1;
    private String key = "";
    private @Nullable String value;
    private @Nullable String problem;
    private String kind = "";
    private @Nullable String min;
    private boolean conserved;
    private long staleAfter;
    private String run = "";
    private int engine;
    private int engines = 1;
    private long startedAt;

    /** The parser must stand at the line's first token. */
    HistoryLine(JsonParser json) throws IOException {
        expect(json, JsonToken.START_OBJECT);
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "begin", "end", "history", "finished" -> {
                    type = field;
                    number = json.getLongValue();
                }
                case "first", "final", "invariant" -> {
                    type = field;
                    invariant = text(json);
                }
                case "time" -> time = json.getLongValue();
                case "began" -> began = json.getLongValue();
                case "user" -> user = text(json);
                case "step" -> step = text(json);
                case "effects", "found" -> effects = effects(json);
                case "outcome" -> outcome = text(json);
                case "answer" -> answer = text(json);
                case "attempts" -> attempts = json.getIntValue();
                case "key" -> key = text(json);
                case "value" -> value = textOrNull(json);
                case "problem" -> problem = textOrNull(json);
                case "kind" -> kind = text(json);
                case "min" -> min = textOrNull(json);
                case "conserved" -> conserved = json.getBooleanValue();
                case "staleAfter" -> staleAfter = json.getLongValue();
                case "run" -> run = text(json);
                case "engine" -> engine = json.getIntValue();
                case "engines" -> engines = json.getIntValue();
                case "startedAt" -> startedAt = json.getLongValue();
                default -> json.skipChildren();
            }
        }
    }

    HistoryEvent event() {
        return switch (type) {
            case "begin" -> new HistoryEvent.Began(number, time(), user, step, effects);
            case "end" -> new HistoryEvent.Ended(number, time(), OUTCOME.apply(outcome), answer, attempts, effects);
            case "first" -> new HistoryEvent.FirstReading(time(), new KeyReading(invariant, key, value, problem));
            case "final" ->
                new HistoryEvent.FinalReading(began, time(), new KeyReading(invariant, key, value, problem));
            case "invariant" ->
                new HistoryEvent.Declared(new InvariantRule(
                        invariant,
                        Parsers.oneOf(List.of(InvariantKind.values())).apply(kind),
                        Optional.ofNullable(min).map(Amounts::parse),
                        conserved,
                        Duration.ofNanos(staleAfter)));
            case "history" -> header();
            case "finished" -> new HistoryEvent.Finished(number);
            default -> throw new BadInputException("this is no event of a history");
        };
    }

    private HistoryEvent header() {
        if (number > HistoryWriter.FORMAT) {
            throw new BadInputException("the history has format " + number + ", which needs a newer Proofload");
        }
        if (engine < 0 || engine >= engines || engines > Short.MAX_VALUE) {
            throw new BadInputException("there is no engine " + engine + " of " + engines);
        }
        return new HistoryEvent.Header((int) number, run, engine, engines, startedAt);
    }

    private long time() {
        if (time < 0) {
            throw new BadInputException("the event has no time");
        }
        return time;
    }

    private static List<KeyEffect> effects(JsonParser json) throws IOException {
        expect(json, JsonToken.START_ARRAY);
        List<KeyEffect> effects = new ArrayList<>(2);
        while (json.nextToken() != JsonToken.END_ARRAY) {
            expect(json, JsonToken.START_ARRAY);
            json.nextToken();
            String invariant = text(json);
            json.nextToken();
            KeyEffect.Verb verb = VERB.apply(text(json));
            json.nextToken();
            String key = text(json);
            json.nextToken();
            effects.add(
                    new KeyEffect(invariant, verb, key, verb == KeyEffect.Verb.WRITE ? text(json) : textOrNull(json)));
            json.nextToken();
            expect(json, JsonToken.END_ARRAY);
        }
        return effects;
    }

    private static @Nullable String textOrNull(JsonParser json) throws IOException {
        return json.hasToken(JsonToken.VALUE_NULL) ? null : text(json);
    }

    private static String text(JsonParser json) throws IOException {
        expect(json, JsonToken.VALUE_STRING);
        return json.getText();
    }

    private static void expect(JsonParser json, JsonToken token) throws IOException {
        if (!json.hasToken(token)) {
            throw Parsers.unexpected(json.getText(), token.isScalarValue() ? "text in quotes" : token.asString());
        }
    }
}
