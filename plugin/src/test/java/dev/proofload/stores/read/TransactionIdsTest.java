package dev.proofload.stores.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionIdsTest {
    @ParameterizedTest
    @CsvSource({
        "1_dHgtNDI=_MQ==, 1_dHgtNDI=_MQ== (tx-42 1)",
        "-7_AAH/NDI=_, -7_AAH/NDI=_ (???42)",
        "tx-42, tx-42",
        "1_order_42, 1_order_42"
    })
    void onlyAnEncodedGidIsDecodedAndItStaysInFront(String gid, String text) {
        assertThat(TransactionIds.ofGid(gid)).isEqualTo(text);
    }

    @Property(seed = "1", tries = 200)
    void aWritesIdIsFoundWhateverTheFormatAndTheBranch(
            @ForAll int format, @ForAll long id, @ForAll @Size(max = 64) byte[] branch) {
        Base64.Encoder base64 = Base64.getEncoder();
        String gid = format + "_" + base64.encodeToString(("tx:" + id).getBytes(StandardCharsets.UTF_8)) + "_"
                + base64.encodeToString(branch);

        assertThat(TransactionIds.ofGid(gid)).contains("(tx:" + id).doesNotContainPattern("\\p{Cc}");
    }

    @Property(seed = "1", tries = 500)
    void anyGidCanBeRead(
            @ForAll @StringLength(max = 12) @CharRange(from = '0', to = '1') @Chars({'_', '=', '/'}) String gid) {
        assertThat(TransactionIds.ofGid("1_" + gid)).startsWith("1_" + gid);
    }
}
