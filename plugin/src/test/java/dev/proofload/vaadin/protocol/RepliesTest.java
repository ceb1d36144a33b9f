package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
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

    private static JsonNode decode(String text) {
        return Replies.message(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
}
