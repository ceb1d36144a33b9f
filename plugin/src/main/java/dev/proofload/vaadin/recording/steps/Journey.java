package dev.proofload.vaadin.recording.steps;

import dev.proofload.results.Numbers;
import dev.proofload.settings.Expressions;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One recording as a plan's content. Its texts are ready for JMeter's fields.
 *
 * @param address where the app's routes start
 * @param language the browser's Accept-Language, which captions may follow
 * @param notes what was left out or needs a look, each with its place in the recording
 */
public record Journey(String name, URI address, String language, List<Transaction> transactions, List<String> notes) {
    /** The others check themselves, or need no effect beyond their own field or row. */
    private static final Set<Action> NEED_A_CHECK = Set.of(
            Action.CLICK,
            Action.CLICK_UNCHECKED,
            Action.DOUBLE_CLICK,
            Action.PRESS,
            Action.CONTEXT_MENU,
            Action.CLOSE_DIALOG,
            Action.SORT,
            Action.UPLOAD,
            Action.FIRE_EVENT,
            Action.CALL_METHOD,
            Action.DROP,
            Action.SEND_MESSAGE,
            Action.NAVIGATE,
            Action.FORWARD,
            Action.BACK);

    public record Transaction(String name, List<Item> items) {}

    /** One sampler, after a pause. */
    public sealed interface Item permits ScreenStep, HttpCall {
        String name();

        long pauseMillis();
    }

    /** An upload may have the recorded file, which belongs at the path in the step's value. */
    public record ScreenStep(String name, long pauseMillis, Step step, List<Step> checks, Optional<ByteBuffer> file)
            implements Item {}

    /**
     * A request that is not Vaadin's own.
     *
     * @param otherServer the recorded origin of a login provider, for which the URL has {@code ${loginServer}}
     * @param form the fields of a login form, which are sent in place of a body
     * @param status the status to expect; 0 when redirects are followed to a page
     */
    public record HttpCall(
            String name,
            long pauseMillis,
            String method,
            String url,
            Optional<String> otherServer,
            Map<String, String> headers,
            String body,
            Map<String, String> form,
            int status,
            List<Extraction> extractions)
            implements Item {
        public HttpCall after(long pause) {
            return new HttpCall(name, pause, method, url, otherServer, headers, body, form, status, extractions);
        }
    }

    /** Puts an attribute of the first element that a CSS selector finds into a variable. */
    public record Extraction(String variable, String selector, String attribute) {}

    /** Such as "12 steps in 5 transactions". */
    public String size() {
        return Numbers.counted(items().count(), "step") + " in " + Numbers.counted(transactions.size(), "transaction");
    }

    /** The notes, and last the actions that have no check. */
    public List<String> remarks() {
        List<Item> all = items().toList();
        String unchecked = IntStream.range(0, all.size())
                .filter(i -> all.get(i) instanceof ScreenStep step
                        && step.checks().isEmpty()
                        && NEED_A_CHECK.contains(step.step().action())
                        && !(i + 1 < all.size()
                                && all.get(i + 1) instanceof ScreenStep next
                                && next.step().action().isPassive()))
                .mapToObj(i -> all.get(i).name())
                .collect(Collectors.joining(", "));
        return unchecked.isEmpty()
                ? notes
                : Stream.concat(
                                notes.stream(),
                                Stream.of("No check for: " + unchecked
                                        + ". Nothing that every user would see came of these, so they pass even if the app does nothing."
                                        + " Add a check, or give serverLog."))
                        .toList();
    }

    public boolean needsAccount() {
        return uses("password")
                || items().anyMatch(item ->
                        item instanceof ScreenStep step && step.step().action() == Action.LOG_IN);
    }

    /** Whether any step, check or call refers to the variable. */
    public boolean uses(String variable) {
        return contains(Expressions.variable(variable));
    }

    public boolean contains(String text) {
        return items().flatMap(item -> item instanceof ScreenStep step
                        ? Stream.concat(Stream.of(step.step()), step.checks().stream())
                                .flatMap(each -> Stream.of(each.target(), each.value()))
                        : Stream.of(item.toString()))
                .anyMatch(field -> field.contains(text));
    }

    public Stream<Item> items() {
        return transactions.stream().flatMap(transaction -> transaction.items().stream());
    }
}
