package dev.proofload.settings.yaml;

import dev.proofload.settings.yaml.YamlValue.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.comments.CommentType;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.CommentEvent;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes a value as a person would: indented, with quotes only where they are needed, and with no line folded. */
public final class YamlWriter {
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setIndent(2)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .setDumpComments(true)
            .setMaxSimpleKeyLength(1000)
            .build();
    /** What a block of lines gives back unchanged. */
    private static final Pattern FITS_BLOCK = Pattern.compile("\\S[^\\r\\x85\\u2028\\u2029]*");

    private final List<Event> events = new ArrayList<>();

    private YamlWriter() {}

    public static String write(YamlValue document) {
        YamlWriter writer = new YamlWriter();
        writer.events.add(new StreamStartEvent());
        writer.events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        writer.add(document);
        writer.events.add(new DocumentEndEvent(false));
        writer.events.add(new StreamEndEvent());
        return new Present(SETTINGS).emitToString(writer.events.iterator());
    }

    private void add(YamlValue value) {
        if (value.isMap()) {
            events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            value.entries().forEach((key, inner) -> {
                addComment(inner);
                addText(key, key.isEmpty() || key.equals("<<") ? Style.QUOTED : Style.PLAIN);
                add(inner);
            });
            events.add(new MappingEndEvent());
        } else if (value.isList()) {
            events.add(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            value.items().forEach(item -> {
                addComment(item);
                add(item);
            });
            events.add(new SequenceEndEvent());
        } else {
            addText(value.text(), value.style());
        }
    }

    private void addText(String text, Style style) {
        boolean lines = text.contains("\n") && FITS_BLOCK.matcher(text).matches();
        ScalarStyle quoting = lines
                ? ScalarStyle.LITERAL
                : style == Style.QUOTED || StringUtils.containsAny(text, "\n\r\u0085\u2028\u2029")
                        ? ScalarStyle.DOUBLE_QUOTED
                        : ScalarStyle.PLAIN;
        boolean untagged = style != Style.FIXED;
        events.add(new ScalarEvent(
                Optional.empty(),
                Optional.of(YamlReader.FIXED_TAG).filter(tag -> !untagged),
                new ImplicitTuple(untagged, untagged),
                text,
                quoting));
    }

    private void addComment(YamlValue value) {
        value.comment()
                .lines()
                .forEach(line -> events.add(new CommentEvent(
                        CommentType.BLOCK,
                        " " + line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " "),
                        Optional.empty(),
                        Optional.empty())));
    }
}
