package dev.proofload.settings.yaml;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.yaml.YamlValue.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads one YAML document from the parser's events, so that no tag makes an object and no limit is passed unseen. */
public final class YamlReader {
    static final String FIXED_TAG = "!fixed";

    private static final int MOST_MEGABYTES = 16;
    private static final int DEEPEST = 100;
    private static final int MOST_VALUES = 1_000_000;
    private static final String MERGE_KEY = "<<";

    /** What an alias stands for, with what it adds to the document. */
    private record Anchored(YamlValue value, long values, long characters, int height) {}

    private final String file;
    private final YamlTraps traps;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long values;
    private long characters;
    private int deepest;

    private YamlReader(String file, String text) {
        this.file = file;
        traps = new YamlTraps(text);
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(1 << 16)
                .build();
        events = new Parse(settings).parseString(text).iterator();
    }

    public static boolean isYaml(Path file) {
        return file.toString().matches("(?is).*\\.ya?ml");
    }

    public static YamlValue read(Path file, Encoding encoding) {
        try {
            if (Files.size(file) > MOST_MEGABYTES << 20) {
                throw new BadInputException(file + " is larger than " + MOST_MEGABYTES + " MB, the limit for YAML.");
            }
            return read(file.toString(), encoding.read(file));
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + ": " + e, e);
        }
    }

    /** Throws {@link BadInputException} with the file, the line and the column. */
    public static YamlValue read(String file, String text) {
        YamlReader reader = new YamlReader(file, text);
        try {
            return reader.document();
        } catch (MarkedYamlEngineException e) {
            Optional<Mark> mark = e.getProblemMark();
            String hint = mark.map(at -> reader.traps.hint(
                            at.getLine(), e.getContextMark().orElse(at).getLine()))
                    .orElse("");
            throw new BadInputException(
                    reader.place(mark) + ": this is not valid YAML: " + e.getProblem() + "." + hint, e);
        } catch (YamlEngineException e) {
            throw new BadInputException(file + ": this is not valid YAML: " + e.getMessage() + ".", e);
        }
    }

    private YamlValue document() {
        YamlValue document = YamlValue.EMPTY.at(file + ":1:1");
        while (events.hasNext()) {
            if (events.next() instanceof DocumentStartEvent) {
                YamlValue next = value(events.next(), 0);
                if (!document.isEmpty() && !next.isEmpty()) {
                    throw next.error("a second document starts here. Take out the --- above it.");
                }
                document = next.isEmpty() ? document : next;
            }
        }
        return document;
    }

    private YamlValue value(Event event, int depth) {
        Optional<String> anchor = ((NodeEvent) event).getAnchor().map(Anchor::getValue);
        if (event instanceof AliasEvent) {
            Anchored known = anchors.get(anchor.orElseThrow());
            if (known == null) {
                throw error(
                        event,
                        "no anchor &" + anchor.orElseThrow()
                                + " ends before this alias. Put text that starts with * in quotes.");
            }
            count(event, known.values(), known.characters(), depth + known.height());
            return known.value();
        }
        long valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        count(event, 1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth);
        YamlValue value = (event instanceof ScalarEvent scalar
                        ? scalar(scalar)
                        : collection((CollectionStartEvent) event, depth + 1))
                .at(place(event.getStartMark()));
        anchor.ifPresent(name -> anchors.put(
                name, new Anchored(value, values - valuesBefore, characters - charactersBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private YamlValue scalar(ScalarEvent event) {
        String tag = event.getTag().orElse("");
        if (!tag.isEmpty() && !tag.equals(FIXED_TAG) && !tag.equals(Tag.STR.getValue())) {
            throw unknownTag(event, tag);
        }
        Mark end = event.getEndMark().orElseThrow();
        if (event.isPlain()
                && traps.isCutByComment(
                        end.getLine(), end.getColumn(), event.getValue().isEmpty())) {
            throw error(
                    event,
                    "YAML takes everything from the # on for a comment. Put the value in quotes, or write a space after the # if it is a comment.");
        }
        boolean plain = event.isPlain() && tag.isEmpty();
        return YamlValue.text(
                event.getValue(), tag.equals(FIXED_TAG) ? Style.FIXED : plain ? Style.PLAIN : Style.QUOTED);
    }

    private YamlValue collection(CollectionStartEvent start, int depth) {
        if (start.getTag().isPresent()) {
            throw unknownTag(start, start.getTag().get());
        }
        List<YamlValue> items = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            items.add(value(next, depth));
        }
        return start instanceof SequenceStartEvent ? YamlValue.list(items) : map(items);
    }

    private static YamlValue map(List<YamlValue> keysAndValues) {
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        Set<String> written = new HashSet<>();
        for (int index = 0; index < keysAndValues.size(); index += 2) {
            YamlValue key = keysAndValues.get(index);
            YamlValue value = keysAndValues.get(index + 1).under(key);
            if (!key.isText()) {
                throw key.error("a key must be text. Put text that starts with { or [ in quotes.");
            }
            if (key.text().equals(MERGE_KEY) && key.style() == Style.PLAIN) {
                value.items().forEach(merged -> merged.entries().forEach(entries::putIfAbsent));
            } else if (written.add(key.text())) {
                entries.put(key.text(), value);
            } else {
                throw key.error(
                        '"' + key.text() + "\" is given twice. If the second starts a new item, put a dash before it.");
            }
        }
        return YamlValue.map(entries);
    }

    private void count(Event event, long moreValues, long moreCharacters, int depth) {
        values += moreValues;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > DEEPEST) {
            throw error(event, "this is nested more than " + DEEPEST + " deep.");
        }
        if (values > MOST_VALUES || characters > MOST_MEGABYTES << 20) {
            throw error(
                    event,
                    "with its aliases written out, the file has more than 1,000,000 values or " + MOST_MEGABYTES
                            + " MB of text.");
        }
    }

    private BadInputException unknownTag(Event event, String tag) {
        return error(
                event,
                "YAML takes " + tag + " for a tag, and the only tag is " + FIXED_TAG
                        + " before one value. Put text that starts with ! in quotes.");
    }

    private BadInputException error(Event event, String message) {
        return new BadInputException(place(event.getStartMark()) + ": " + message);
    }

    private String place(Optional<Mark> mark) {
        return file
                + mark.map(at -> ":" + (at.getLine() + 1) + ":" + (at.getColumn() + 1))
                        .orElse("");
    }
}
