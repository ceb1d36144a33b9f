package dev.proofload.plan.importers.curl;

import dev.proofload.plan.importers.EarlierReplies;
import dev.proofload.plan.importers.ImportedJourney;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.settings.BadInputException;
import java.util.regex.Pattern;

/** Turns curl commands, as browsers copy them for bash or cmd, into a journey. Nothing is run. */
public final class CurlImporter {
    public static final int MOST_CHARACTERS = 16 << 20;

    private static final Pattern COMMAND = Pattern.compile("(?im)^[ \\t]*+(\\$ +)?([\\w/]*/)?curl(\\.exe)?\\s");

    private CurlImporter() {}

    /** Whether a file that starts so holds curl commands. */
    public static boolean recognises(String head) {
        return !head.stripLeading().startsWith("{") && COMMAND.matcher(head).find();
    }

    /** Throws {@link BadInputException} with the line. */
    public static void add(ImportedPlan plan, String name, String commands) {
        if (commands.length() > MOST_CHARACTERS) {
            throw new BadInputException("it is larger than 16 MB, the limit for curl commands.");
        }
        ImportedJourney journey = plan.addJourney(name, EarlierReplies.NONE);
        for (ShellCommand command : ShellWords.split(commands)) {
            if (!command.isCurl()) {
                String first = command.words().get(0);
                if (first.matches("--?[A-Za-z][\\w-]*")) {
                    throw new BadInputException("line " + command.line() + " starts with the option " + first
                            + ". The line before it must end in \\, or in ^ for cmd.");
                }
                journey.note("Left out: what is no curl command in line " + command.line() + ".");
                continue;
            }
            try {
                new CurlCommand(plan, journey, command).addSteps();
            } catch (BadInputException e) {
                throw e.at("line " + command.line());
            }
        }
        if (journey.steps().isEmpty()) {
            throw new BadInputException(
                    ("no command in it can become a step. " + String.join(" ", journey.remarks())).strip());
        }
        journey.note("Commands have no replies, so each step checks only its status, and passes no value on.");
    }
}
