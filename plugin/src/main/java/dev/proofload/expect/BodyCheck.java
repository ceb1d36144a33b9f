package dev.proofload.expect;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** A check on the body's whole text. */
record BodyCheck(String description, BiPredicate<String, Variables> test, Function<Variables, String> expected)
        implements Check {
    static Check containing(TextTemplate text) {
        return new BodyCheck(
                "text " + text,
                (body, variables) -> body.contains(text.fill(variables)),
                variables -> "Expected the body to contain \"" + text.fill(variables) + "\". ");
    }

    static Check matching(TextTemplate text) {
        BoundedRegex regex = new BoundedRegex(text);
        return new BodyCheck(
                "regex " + text, regex::isIn, variables -> "Expected the body to match " + text.fill(variables) + ". ");
    }

    static Check satisfying(TextTemplate text) {
        Condition condition = new Condition(text);
        return new BodyCheck(
                "body " + text,
                (body, variables) -> condition.holds(TextNode.valueOf(body), variables),
                variables -> "body: expected " + condition.expected(variables, value -> value) + ". ");
    }

    @Override
    public Optional<String> failure(ParsedReply reply, Variables variables) {
        return test.test(reply.text(), variables)
                ? Optional.empty()
                : Optional.of(expected.apply(variables) + reply.content().excerpt());
    }

    @Override
    public String toString() {
        return description;
    }
}
