package dev.proofload.plan.importers.curl;

import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Splits text into commands and words as a shell does, and runs nothing. A subclass knows one shell's quoting. */
abstract class ShellWords {
    private static final Pattern OF_CMD =
            Pattern.compile("(?im)^ *curl(\\.exe)? +(--url +)?\\^\"|^ *curl\\.exe |^[^'\\n]* \\^ *$");

    final String text;
    int at;

    private final List<ShellCommand> commands = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Set<String> unexpanded = new LinkedHashSet<>();
    private @Nullable StringBuilder word;
    private int line = 1;
    private int counted;

    ShellWords(String text) {
        this.text = text;
    }

    static List<ShellCommand> split(String saved) {
        String text = saved.replace("\r\n", "\n").replace('\r', '\n');
        boolean ofCmd = OF_CMD.matcher(text).find() && !text.matches("(?s)\\s*curl +(--url +)?\\$?'.*");
        return (ofCmd ? new CmdWords(text) : new BashWords(text)).read();
    }

    /** Reads what starts at the position, which is neither a space nor the end of a command. */
    abstract void readPiece();

    abstract boolean endsCommand(char next);

    private List<ShellCommand> read() {
        while (at < text.length()) {
            char next = text.charAt(at);
            if (words.isEmpty() && word == null) {
                line += StringUtils.countMatches(text.substring(counted, at), '\n');
                counted = at;
            }
            if (next == '\n' || next == '>' || endsCommand(next)) {
                // The 2 of 2>file is no argument.
                word = next == '>' && word != null && word.length() == 1 ? null : word;
                endCommand();
                at++;
            } else if (next == ' ' || next == '\t' || next == '\u00a0') {
                endWord();
                at++;
            } else if (next == '#' && word == null) {
                at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            } else {
                readPiece();
            }
        }
        endCommand();
        return commands;
    }

    final StringBuilder word() {
        if (word == null) {
            word = new StringBuilder();
        }
        return word;
    }

    /** Passes what the pattern matches at the position. */
    final Optional<MatchResult> skip(Pattern pattern) {
        Matcher found = pattern.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return Optional.empty();
        }
        at = found.end();
        return Optional.of(found);
    }

    final boolean skip(String start) {
        boolean found = text.startsWith(start, at);
        at += found ? start.length() : 0;
        return found;
    }

    /** The next character inside quotes. */
    final char quoted() {
        if (at >= text.length()) {
            throw new BadInputException("the command in line " + line + " has a quote that is never closed.");
        }
        return text.charAt(at++);
    }

    final void notExpanded(String variable) {
        unexpanded.add(variable);
        word().append(variable);
    }

    private void endWord() {
        // A prompt that was copied along.
        if (word != null && !(words.isEmpty() && "$".contentEquals(word))) {
            words.add(word.toString());
        }
        word = null;
    }

    private void endCommand() {
        endWord();
        if (!words.isEmpty()) {
            commands.add(new ShellCommand(line, List.copyOf(words), new LinkedHashSet<>(unexpanded)));
        }
        words.clear();
        unexpanded.clear();
    }
}
