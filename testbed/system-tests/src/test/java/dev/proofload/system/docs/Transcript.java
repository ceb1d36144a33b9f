package dev.proofload.system.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What a page of the manual tells its reader to do. A {@code console} block holds commands after "$ ", each with what it prints. A
 * block that follows "as `FILE`:" is that file, and one that follows "in `FILE`:" replaces the file's step that starts with the same line.
 */
final class Transcript {
    private static final Pattern BLOCK = Pattern.compile(
            "(?:\\b(as|in)\\s`([\\w.-]+)`:\\s+)?^```(\\w*)\\n(.*?)^```$", Pattern.DOTALL | Pattern.MULTILINE);

    sealed interface Instruction {}

    record Save(String file, String text) implements Instruction {}

    record ReplaceStep(String file, String text) implements Instruction {}

    record Type(String command, String shown, int exitStatus) implements Instruction {}

    private Transcript() {}

    static List<Instruction> of(String page) {
        List<Instruction> instructions = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(page); block.find(); ) {
            if (block.group(3).equals("console")) {
                instructions.addAll(commands(block.group(4)));
            } else if (block.group(1) != null) {
                instructions.add(
                        block.group(1).equals("as")
                                ? new Save(block.group(2), block.group(4))
                                : new ReplaceStep(block.group(2), block.group(4)));
            }
        }
        return instructions;
    }

    /** A command must exit as its verdict says, or as a following {@code echo $?} shows. */
    private static List<Type> commands(String block) {
        List<Type> commands = new ArrayList<>();
        for (String part : block.replace("\\\n", "").substring("$ ".length()).split("(?m)^\\$ ")) {
            String command = StringUtils.substringBefore(part, "\n");
            String shown = StringUtils.substringAfter(part, "\n");
            if (command.equals("echo $?")) {
                Type last = commands.remove(commands.size() - 1);
                commands.add(new Type(last.command(), last.shown(), Integer.parseInt(shown.strip())));
            } else {
                commands.add(new Type(command, shown, shown.lines().anyMatch(line -> line.startsWith("FAIL")) ? 1 : 0));
            }
        }
        return commands;
    }
}
