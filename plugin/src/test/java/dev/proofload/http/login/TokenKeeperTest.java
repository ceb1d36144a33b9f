package dev.proofload.http.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TokenKeeperTest {
    private final TokenKeeper keeper = new TokenKeeper();
    private final AtomicInteger asked = new AtomicInteger();

    /** Of a life of 1,001 s, 1,000 are certain. */
    private static Token aged(int seconds) {
        return new Token(
                "t",
                System.nanoTime() - TimeUnit.SECONDS.toNanos(seconds),
                Optional.of(Duration.ofSeconds(1001)),
                "",
                Optional.empty());
    }

    private Token down(Token previous) throws NetFailure {
        asked.incrementAndGet();
        throw new NetFailure(NetFailure.Kind.CONNECTION_REFUSED, "down", true, ExchangeStats.NONE, null);
    }

    @Test
    void othersGoOnWithTheOldTokenWhileOneRenewsIt() throws Exception {
        Token old = keeper.get(previous -> aged(800));
        Token fresh = aged(0);
        List<Token> ofOthers = new ArrayList<>();

        Token got = keeper.get(previous -> {
            ofOthers.add(CompletableFuture.supplyAsync(Failable.asSupplier(() -> keeper.get(this::down)))
                    .join());
            return fresh;
        });

        assertThat(ofOthers).containsExactly(old);
        assertThat(List.of(got, keeper.get(this::down))).containsOnly(fresh);
        assertThat(asked).hasValue(0);
    }

    @Test
    void aFailedRenewalLeavesAGoodTokenInUseButNotAnExpiredOne() throws Exception {
        Token old = keeper.get(previous -> aged(800));
        assertThat(keeper.get(this::down)).isSameAs(old);
        assertThat(asked).hasValue(1);

        TokenKeeper expired = new TokenKeeper();
        expired.get(previous -> aged(990));
        assertThatThrownBy(() -> expired.get(this::down)).hasMessage("down");
    }

    @Test
    void aRejectedTokenIsRenewedEarly() throws Exception {
        Token first = keeper.get(previous -> aged(10));
        assertThat(keeper.get(this::down)).isSameAs(first);

        keeper.rejected(first);

        assertThat(keeper.get(previous -> aged(0))).isNotSameAs(first);
    }

    @Test
    void aTokenStampedInWholeSecondsIsGivenUpBeforeItCanExpire() {
        Token token = new Token("t", 0, Optional.of(Duration.ofSeconds(3)), "r", Optional.of(Duration.ofSeconds(10)));

        assertThat(token.isUsable(TimeUnit.MILLISECONDS.toNanos(1800))).isTrue();
        assertThat(token.isUsable(TimeUnit.SECONDS.toNanos(2))).isFalse();
        assertThat(token.refreshToken(TimeUnit.SECONDS.toNanos(8))).isEqualTo("r");
        assertThat(token.refreshToken(TimeUnit.SECONDS.toNanos(9))).isEmpty();
    }
}
