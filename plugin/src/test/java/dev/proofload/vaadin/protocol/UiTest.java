package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.browser.BrowserWindow;
import dev.proofload.vaadin.screen.Outline;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class UiTest {
    private static final URI BASE = URI.create("http://127.0.0.1/");
    private static final List<String> TAGS = List.of(
            "",
            "div",
            "vaadin-grid",
            "vaadin-grid-column",
            "vaadin-grid-column-group",
            "vaadin-dialog",
            "vaadin-virtual-list");
    private static final List<String> CALLS = List.of(
            "set",
            "clear",
            "updateSize",
            "confirm",
            "confirmParent",
            "expandItems",
            "collapseItems",
            "updateFlatData",
            "doSelection",
            "setHeaderRenderer");

    @Property(seed = "1", tries = 200)
    void messagesApplyOnceAndInOrderHoweverTheyArrive(
            @ForAll @IntRange(min = 1, max = 12) int count, @ForAll long seed) {
        List<JsonNode> messages = new ArrayList<>();
        for (int syncId = 1; syncId <= count; syncId++) {
            ObjectNode message = Replies.object().put("syncId", syncId);
            ObjectNode append =
                    message.putArray("changes").addObject().put("node", 1).put("type", "splice");
            append.put("feat", Node.CHILDREN)
                    .put("index", 99)
                    .putArray("addNodes")
                    .add(syncId + 1);
            messages.addAll(List.of(message, message));
        }
        Collections.shuffle(messages, new Random(seed));
        Ui ui = started();
        messages.forEach(ui::receive);
        assertThat(ui.tree().root().children())
                .extracting(Node::id)
                .isEqualTo(IntStream.rangeClosed(2, count + 1).boxed().toList());
        assertThat(ui.hasGap()).isFalse();
    }

    /** Each is well-formed JSON with the protocol's words, and makes no sense. */
    @Property(seed = "2", tries = 3000)
    void senselessMessagesAreAppliedOrRefusedAndTheScreenCanStillBeRead(@ForAll long seed) {
        Random random = new Random(seed);
        Ui ui = started();
        try {
            for (int syncId = 1; syncId < 4; syncId++) {
                ObjectNode message =
                        Replies.object().put("syncId", syncId).put("resynchronize", random.nextInt(9) == 0);
                for (int i = 0; i < 12; i++) {
                    message.withArrayProperty("changes").add(change(random));
                    message.withArrayProperty("execute").add(script(random));
                }
                ui.receive(Replies.message(message.toString().getBytes(StandardCharsets.UTF_8)));
            }
        } catch (VaadinFailure refused) {
            assertThat(refused.kind()).isEqualTo(FailureKind.BAD_REPLY);
        }
        assertThat(Outline.of(ui)).startsWith("Screen at");
    }

    private static Ui started() {
        Ui ui = new Ui(new Location(BASE, BASE, new BrowserWindow("tab")), "key");
        ui.receive(Replies.object().put("syncId", 0));
        return ui;
    }

    private static ObjectNode change(Random random) {
        ObjectNode change = Replies.object().put("node", 1 + random.nextInt(5));
        switch (random.nextInt(5)) {
            case 0 ->
                change.put("type", "put")
                        .put("feat", Node.DATA)
                        .put("key", "tag")
                        .put("value", pick(TAGS, random));
            case 1 ->
                change.put("type", "splice")
                        .put("feat", Node.METHODS)
                        .putArray("add")
                        .add("confirmParentUpdate");
            case 2, 3 ->
                change.put("type", "splice")
                        .put("feat", random.nextBoolean() ? Node.CHILDREN : Node.VIRTUAL_CHILDREN)
                        .putArray("addNodes")
                        .add(2 + random.nextInt(4));
            default ->
                change.put("type", pick(List.of("detach", "clear", "remove", "put", "splice"), random))
                        .put("feat", random.nextInt(25))
                        .put("key", "opened")
                        .set("value", value(random));
        }
        return change.put("index", random.nextInt(5) - 1).put("remove", random.nextInt(3) - 1);
    }

    private static ArrayNode script(Random random) {
        ArrayNode script = Replies.array().add(Replies.object().put(Replies.NODE, 1 + random.nextInt(5)));
        random.ints(random.nextInt(5)).forEach(any -> script.add(value(random)));
        return script.add("$0.$connector." + pick(CALLS, random) + "($1,$2,$3,$4)");
    }

    private static JsonNode value(Random random) {
        String key = "k" + random.nextInt(2);
        ObjectNode row = Replies.object()
                .put("key", key)
                .put("expanded", true)
                .put("_editing", true)
                .put("_col0_editor", 1 + random.nextInt(5));
        return pick(
                List.of(
                        IntNode.valueOf(pick(List.of(-1, 0, 3, Integer.MAX_VALUE), random)),
                        TextNode.valueOf(key),
                        Replies.array().add(row).add(row),
                        Replies.object().put(Replies.NODE, 1 + random.nextInt(5)),
                        NullNode.getInstance()),
                random);
    }

    private static <T> T pick(List<T> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }
}
