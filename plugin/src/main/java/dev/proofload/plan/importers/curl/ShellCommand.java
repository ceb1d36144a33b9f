package dev.proofload.plan.importers.curl;

import java.util.List;
import java.util.Set;

/**
 * A command's words, as the program gets them.
 *
 * @param line where it starts, from 1
 * @param unexpanded the variables and subcommands in it that a shell would have filled in
 */
record ShellCommand(int line, List<String> words, Set<String> unexpanded) {
    boolean isCurl() {
        return words.get(0).matches("(?i)(.*[/\\\\])?curl(\\.exe)?");
    }
}
