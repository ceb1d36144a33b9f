package dev.proofload.invariants;

import dev.proofload.invariants.check.Story;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.TimeMark;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** A story on the console, in a report and in a summary. */
final class StoryForms {
    private static final String INDENT = "    ";
    private static final int WIDTH = 112;
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd HH:mm:ss.SSS 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Times are milliseconds after {@code at}, which is in epoch milliseconds. */
    record InSummary(String figure, String key, String text, long at, List<LineInSummary> operations) {}

    record LineInSummary(String user, double began, double ended, String text) {}

    private StoryForms() {}

    static InSummary inSummary(Story story) {
        return new InSummary(
                story.figure().toString(),
                story.key(),
                story.text(),
                story.atMillis(),
                story.operations().stream()
                        .map(line -> new LineInSummary(line.user(), line.began(), line.ended(), line.text()))
                        .toList());
    }

    static String sentences(Story story) {
        return INDENT + WordUtils.wrap(story.text(), WIDTH, "\n" + INDENT, false);
    }

    /** A star stands before those that the sentences are about. */
    static String operations(Story story) {
        if (story.operations().isEmpty()) {
            return "";
        }
        Function<Story.Line, String> began = line -> millis(line.began());
        Function<Story.Line, String> ended = line -> millis(line.ended());
        StringBuilder lines = new StringBuilder("\n" + INDENT + StringUtils.capitalize(scale(story)) + ":");
        for (Story.Line line : story.operations()) {
            lines.append("\n" + INDENT + (line.named() ? "* " : "  "))
                    .append(StringUtils.leftPad(began.apply(line), widest(story, began)) + " to ")
                    .append(StringUtils.leftPad(ended.apply(line), widest(story, ended)) + "  ")
                    .append(StringUtils.rightPad(line.user(), widest(story, Story.Line::user)) + "  " + line.text());
        }
        return lines.toString();
    }

    static List<Block> blocks(String invariant, Story story) {
        String title = invariant + ": " + story.figure().anomaly();
        Block text = new Block.Text(title + ". " + story.text());
        if (story.operations().isEmpty()) {
            return List.of(text);
        }
        List<Block.Bar> bars = story.operations().stream()
                .map(line -> new Block.Bar(line.user(), line.began(), line.ended(), line.text(), line.tone()))
                .toList();
        return List.of(text, new Block.Lanes(title + ", " + scale(story), bars));
    }

    /** Empty unless an operation is known to be wrong. */
    static Optional<TimeMark> mark(String invariant, Story story) {
        return story.operations().stream()
                .filter(line -> line.tone() == Block.Tone.BAD)
                .reduce((earlier, later) -> later)
                .map(line -> TimeMark.at(
                        TimeMark.Kind.ANOMALY,
                        invariant + ": " + story.figure().anomaly(),
                        story.atMillis() + (long) line.began()));
    }

    private static String scale(Story story) {
        return "in ms after " + MOMENT.format(Instant.ofEpochMilli(story.atMillis()));
    }

    private static int widest(Story story, Function<Story.Line, String> column) {
        return story.operations().stream()
                .map(column)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static String millis(double time) {
        return Double.isNaN(time) ? "?" : String.format(Locale.ROOT, "%.2f", time);
    }
}
