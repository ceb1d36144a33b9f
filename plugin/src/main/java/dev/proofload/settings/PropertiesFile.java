package dev.proofload.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A file of {@code name=value} lines, by Java's rules. Messages never quote a line, since any may hold a password. */
public final class PropertiesFile {
    private static final Pattern COMMENT = Pattern.compile("\\s*[#!]");

    private static final Pattern QUOTED = Pattern.compile("[^=]*=\\s*(\"[^\"]*\"|'[^']*')\\s*");

    // These three are held against a line from which the doubled backslashes have been taken.
    private static final Pattern DRIVE = Pattern.compile("[=:,;\\s\"][A-Za-z]\\\\?:\\\\[^\\\\]");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("\\\\u(?!\\p{XDigit}{4})");
    private static final Pattern DROPPED = Pattern.compile("\\\\[\\p{L}\\d&&[^fnrtu]]");

    private static final String RULE = "In a properties file a backslash starts an escape."
            + " Double the backslashes (C:\\\\data\\\\x), or write a path with slashes (C:/data/x).";

    private PropertiesFile() {}

    /** Gives a note for each line that is read by the rules, but probably not as it was meant. */
    public static Map<String, String> read(Path file, Encoding encoding, Consumer<String> notes) throws IOException {
        String text = encoding.read(file);
        check(file, text.lines().toList(), notes);
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        Map<String, String> values = new TreeMap<>();
        properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
        return values;
    }

    private static void check(Path file, List<String> lines, Consumer<String> notes) {
        boolean continued = false;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).replace("\\\\", "/");
            String place = file + ", line " + (index + 1) + ": ";
            if (line.contains("\0")) {
                throw new BadInputException(place + "found a zero byte, which no text has."
                        + " Save the file as UTF-8 text, or name its encoding, such as -Jencoding=UTF-16LE.");
            }
            if (continued || !COMMENT.matcher(line).lookingAt()) {
                if (DRIVE.matcher(line).find() || BROKEN_ESCAPE.matcher(line).find()) {
                    throw new BadInputException(place + "found single backslashes. " + RULE);
                }
                if (DROPPED.matcher(line).find()) {
                    notes.accept(place + "a single backslash is left out of the value. " + RULE);
                }
                if (!continued && QUOTED.matcher(line).matches()) {
                    notes.accept(place + "the quotes are part of the value. A properties file needs none.");
                }
                continued = line.endsWith("\\");
            }
        }
    }
}
