package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RepliesTest {
    @Property(seed = "1")
    void bothEncodingsDecodeAlike(@ForAll int node, @ForAll int channel, @ForAll List<Integer> array) {
        String in24 = "for(;;);[{'syncId':1,'execute':[[[0," + node + "],[1," + array + "],[2," + node + "," + channel
                + "],'f']]}]";
        String in25 = "{'syncId':1,'execute':[[{'@v-node':" + node + "}," + array + ",{'@v-return':[" + node + ","
                + channel + "]},'f']]}";

        assertThat(decode(in24).path("execute"))
                .hasSize(1)
                .isEqualTo(decode(in25).path("execute"));
    }

    @Property(seed = "2")
    void replyCutAnywhereIsRefused(@ForAll @IntRange(max = 45) int length) {
        String whole = "for(;;);[{'syncId':1,'changes':[{'node':2}],'x':'y'}]";

        assertThatThrownBy(() -> decode(whole.substring(0, length))).hasMessageContaining("complete Vaadin message");
    }

    @Property(seed = "3")
    void noiseIsRefusedAsABadReply(@ForAll byte[] noise) {
        assertThatThrownBy(() -> Replies.message(noise)).isInstanceOf(VaadinFailure.class);
    }

    @Test
    void replyPastALimitIsRefused() {
        assertThatThrownBy(() -> decode("[".repeat(Replies.MAX_DEPTH + 1))).hasMessageContaining("past a limit");
        assertThatThrownBy(() -> Replies.message(new byte[Replies.MAX_BYTES + 1]))
                .hasMessageContaining("32 MiB");
    }

    @Property(seed = "4", tries = 200)
    void packedReplyHoldsWhatJacksonReads(@ForAll long seed, @ForAll List<String> texts) throws IOException {
        ObjectMapper jackson = new ObjectMapper();
        ObjectNode message = Replies.object().put("syncId", 1).set("any", value(new Random(seed), texts, 4));
        byte[] body = jackson.writeValueAsBytes(message);

        JsonNode packed = Replies.message(body);

        assertThat(jackson.readTree(body)).isEqualTo(packed).hasSameHashCodeAs(packed);
        assertThat(jackson.writeValueAsBytes(packed)).isEqualTo(body);
    }

    private static JsonNode value(Random random, List<String> texts, int depth) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        String text = texts.isEmpty() ? "" : texts.get(random.nextInt(texts.size()));
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0 -> nodes.numberNode(random.nextLong() >> random.nextInt(64));
            case 1 -> nodes.numberNode(random.nextDouble());
            case 2 -> random.nextBoolean() ? nodes.nullNode() : nodes.booleanNode(random.nextBoolean());
            case 3 -> nodes.textNode("x".repeat(PackedFields.LONGEST_TEXT - 1 + random.nextInt(3)));
            case 4, 5 -> nodes.textNode(text);
            case 6 -> nodes.arrayNode().add(value(random, texts, depth - 1)).add(value(random, texts, depth - 1));
            default -> {
                ObjectNode object = nodes.objectNode();
                for (int fields = random.nextInt(3 * depth); fields > 0; fields--) {
                    object.set("k" + random.nextInt(20), value(random, texts, depth - 1));
                }
                yield object;
            }
        };
    }

    private static JsonNode decode(String text) {
        return Replies.message(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
}
