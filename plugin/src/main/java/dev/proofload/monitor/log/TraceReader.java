package dev.proofload.monitor.log;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the exceptions in a log's lines: stack traces of the JVM, .NET, Node and Python, Go's panics, and lines that name an
 * exception by its full class name. Anything may stand before them on a line. For one thread at a time.
 */
final class TraceReader {
    private static final Pattern FRAME =
            Pattern.compile("(?:^|\\s)at (?:new |async )?([\\w$.<>/@`\\[\\]+-]++ ?\\([^)]*+\\)|\\S+:\\d+:\\d+$)");
    private static final Pattern NAMED = Pattern.compile(
            "(?<![\\w$.])(?:\\w++\\.){1,20}[A-Z][\\w$]*(?:Exception|Error|Throwable)(?=[:\"\\]]|\\s*$)|\\bpanic(?::| serving )");
    private static final Pattern CAUSE = Pattern.compile("(?:Caused by|Suppressed): |^\\s*---> ");
    private static final Pattern HEADER = Pattern.compile("(Error|Exception): |(^|\\s)\\w++(\\.\\w++){2,20}(: |$)");
    private static final Pattern TYPE = Pattern.compile("(?<![\\w$.])[\\w$.]++(?=:\\s|$)");
    private static final Pattern OMITTED = Pattern.compile("\\.\\.\\. \\d+ (more|common frames)|--- End of ");
    private static final Pattern PYTHON_FRAME = Pattern.compile("File \"[^\"]++\", line \\d+");
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[\\d;]*m");
    private static final int LINES_KEPT = 12;
    private static final int FRAMES_KEPT = 3;
    private static final int LONGEST_MESSAGE = 40;

    private final Consumer<LoggedException> found;
    private final List<String> kept = new ArrayList<>();
    private String previous = "";
    private String lead = "";
    private String type = "";
    private String origin = "";
    private int framesInPart;
    private int linesSinceTrace;
    private int pythonIndent = -1;

    TraceReader(Consumer<LoggedException> found) {
        this.found = found;
    }

    void line(String raw) {
        String line = raw.contains("\u001b") ? COLOUR.matcher(raw).replaceAll("") : raw;
        if (line.contains("\\n\\tat ") || line.contains("\\n  ")) {
            // A log in JSON has the whole trace in one line.
            for (String part : StringUtils.splitByWholeSeparator(
                    line.replace("\\t", "\t").replace("\\r", "").replace("\\\"", "\""), "\\n")) {
                read(part);
            }
        } else if (!line.isBlank()) {
            read(line);
        }
    }

    /** Reports the exception that is still open. */
    void flush() {
        if (!kept.isEmpty()) {
            String where = origin.isEmpty() ? withoutNumbers(StringUtils.substringAfter(kept.get(0), type)) : origin;
            found.accept(new LoggedException(type + " " + where, String.join("\n", kept), lead));
        }
        kept.clear();
        origin = "";
        pythonIndent = -1;
    }

    /** What follows does not continue the lines so far. */
    void forget() {
        previous = "";
    }

    private void read(String line) {
        Matcher frame = FRAME.matcher(line);
        if (line.contains("Traceback (most recent call last):")) {
            flush();
            pythonIndent = line.indexOf("Traceback");
        } else if (pythonIndent >= 0) {
            python(line);
        } else if (line.contains("at ") && frame.find() && isIndented(line, frame.start())) {
            frame(line, frame.group(1));
        } else if (!kept.isEmpty() && CAUSE.matcher(line).find()) {
            part(line);
        } else if (OMITTED.matcher(line).find()) {
            framesInPart++;
            linesSinceTrace = 0;
        } else {
            other(line);
        }
        previous = line;
    }

    /** Prose may say "at home (twice)", but never after a tab or two spaces. */
    private static boolean isIndented(String line, int at) {
        return line.startsWith("\t", at)
                || line.startsWith("  ", at - 1)
                || line.substring(0, at).isBlank();
    }

    private void frame(String line, String place) {
        boolean continues = !kept.isEmpty() && linesSinceTrace <= (framesInPart == 0 ? LONGEST_MESSAGE : 1);
        if (!continues || (linesSinceTrace > 0 && HEADER.matcher(previous).find())) {
            if (previous.isEmpty() || FRAME.matcher(previous).find()) {
                return; // The rest of a trace that began before the run.
            }
            start(previous, typeIn(previous));
        }
        origin = origin.isEmpty() ? place : origin;
        if (framesInPart++ < FRAMES_KEPT) {
            keep(line);
        }
        linesSinceTrace = 0;
    }

    private void other(String line) {
        linesSinceTrace++;
        Matcher named = NAMED.matcher(line);
        if (!StringUtils.containsAny(line, "Exception", "Error", "Throwable", "panic") || !named.find()) {
            return;
        }
        // A logger's own line often names the exception whose trace follows.
        if (!kept.isEmpty()
                && origin.isEmpty()
                && linesSinceTrace == 1
                && kept.size() == 1
                && introduces(kept.get(0), named)) {
            lead = kept.remove(0);
            type = named.group();
            part(line);
        } else {
            start(line, named.group());
        }
    }

    private static boolean introduces(String earlier, Matcher named) {
        Matcher mention = NAMED.matcher(earlier);
        return mention.find() && mention.start() > named.start() + " ERROR ".length();
    }

    /** Python gives the frames first, and then the exception at the trace's own indentation. */
    private void python(String line) {
        Matcher frame = PYTHON_FRAME.matcher(line);
        if (frame.find()) {
            origin = frame.group();
        } else if (line.length() > pythonIndent && !Character.isWhitespace(line.charAt(pythonIndent))) {
            type = typeIn(line.substring(pythonIndent));
            lead = "";
            kept.addAll(List.of(line, "  " + origin));
            flush();
        }
    }

    private void start(String line, String exception) {
        flush();
        lead = previous;
        type = exception;
        part(line);
    }

    private void part(String line) {
        if (!kept.isEmpty() && kept.size() < LINES_KEPT) {
            type += " " + typeIn(CAUSE.split(line, 2)[1]);
        }
        keep(line);
        framesInPart = 0;
        linesSinceTrace = 0;
    }

    private void keep(String line) {
        if (kept.size() < LINES_KEPT) {
            kept.add(line);
        }
    }

    private static String typeIn(String line) {
        Matcher name = TYPE.matcher(line);
        return name.find() ? withoutNumbers(name.group()) : "";
    }

    private static String withoutNumbers(String text) {
        return StringUtils.left(text, 200).replaceAll("'[^']*+'|(?<![\\w-])(?=[\\w-]*\\d)[\\w-]++", "#");
    }
}
