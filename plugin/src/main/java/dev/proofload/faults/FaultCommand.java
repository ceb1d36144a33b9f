package dev.proofload.faults;

import dev.proofload.results.Printable;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.Placeholder;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A shell command with placeholders. No value is ever part of the text that the shell parses: each is put into a shell
 * variable, and the command only refers to that. So a value is one word whatever it holds. Immutable.
 */
final class FaultCommand {
    private final TextTemplate template;

    /**
     * A command with its values.
     *
     * @param text what the shell parses
     * @param values the assignments that come before it
     * @param shown for people, with secrets masked
     */
    record Script(String text, String values, String shown) {}

    FaultCommand(String written) {
        template = TextTemplate.of(written.replace("\r\n", "\n").strip());
    }

    Script fill(Variables variables, Secrets secrets) {
        StringBuilder text = new StringBuilder(template.literals().get(0));
        StringBuilder shown = new StringBuilder(text);
        StringBuilder values = new StringBuilder();
        for (int index = 0; index < template.placeholders().size(); index++) {
            Placeholder placeholder = template.placeholders().get(index);
            String value = variables.valueOf(placeholder);
            String masked = secrets.mask(placeholder.expression(), value);
            if (placeholder.use() == Placeholder.Use.RAW) {
                text.append(value);
                shown.append(masked);
            } else {
                String name = "proofload_" + index;
                char quote = openQuote(text);
                // This form is one word both inside double quotes and outside.
                String reference = Expressions.variable(name + "+\"$" + name + '"');
                text.append(quote == '\'' ? "'" + reference + "'" : reference);
                values.append(name).append('=').append(quoted(value)).append('\n');
                shown.append(quote != ' ' || masked.matches("[\\w./:=,@%+*-]+") ? masked : quoted(masked));
            }
            text.append(template.literals().get(index + 1));
            shown.append(template.literals().get(index + 1));
        }
        return new Script(text.toString(), values.toString(), Printable.of(secrets.mask(shown.toString())));
    }

    static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    /** The quote that is open at the end of the text, or a space. Quoting starts afresh in a substituted command. */
    private static char openQuote(CharSequence text) {
        Deque<Character> open = new ArrayDeque<>();
        char before = ' ';
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            char inside = open.isEmpty() ? ' ' : open.element();
            boolean closes =
                    inside == '(' ? next == ')' : inside == '#' ? next == '\n' : inside != ' ' && next == inside;
            if (closes) {
                open.pop();
            } else if (inside != '\'' && inside != '#') {
                boolean opensAnywhere = next == '`' || (next == '(' && before == '$');
                boolean opensUnquoted = "'\"(".indexOf(next) >= 0 || (next == '#' && Character.isWhitespace(before));
                if (next == '\\') {
                    at++;
                } else if (opensAnywhere || (opensUnquoted && inside != '"')) {
                    open.push(next);
                }
            }
            before = next;
        }
        return open.isEmpty() || "'\"".indexOf(open.element()) < 0 ? ' ' : open.element();
    }
}
