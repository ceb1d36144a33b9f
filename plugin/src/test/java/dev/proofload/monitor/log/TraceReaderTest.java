package dev.proofload.monitor.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TraceReaderTest {
    private static final String QUIET = """
            10:00:00 INFO  c.v.f.s.DefaultErrorHandler : ready at home (twice), Error: none
            10:00:01 WARN  o.s.w.s.m.DefaultHandlerExceptionResolver : GET /error took 5 ms
            """;

    /** Each is one exception, with N where its occurrences differ. */
    static Stream<String> exceptions() {
        String jvm = ExceptionUtils.getStackTrace(
                new IllegalStateException("order %N\nsecond line", new IOException("disk\nfull")));
        return Stream.of(
                jvm,
                jvm.lines().map(line -> "shop-1  | " + line + "\n").collect(Collectors.joining()),
                "10:00:02 ERROR Servlet threw [Request failed: java.lang.IllegalStateException: %N] with root cause\n\n"
                        + jvm,
                "{\"error.type\":\"java.lang.IllegalStateException\",\"trace\":\""
                        + jvm.replace("\n", "\\n").replace("\t", "\\t") + "\"}\n",
                "\u001b[31mjava.lang.NullPointerException\u001b[0m\n",
                "10:00:02 WARN Resolved [org.shop.StockException: item %N is out]\n",
                "org.shop.Boom: %N\n\tat org.shop.Cart.add(Cart.java:7)\n",
                "TypeError: x%N is undefined\n    at add (/app/cart.js:7:3)\n    at /app/main.js:1:1\n",
                "System.InvalidOperationException: %N\n ---> System.IO.IOException: disk\n   at Shop.Cart.Add(Int32 n) in Cart.cs:line 7\n"
                        + "   --- End of inner exception stack trace ---\n   at Shop.Program.Main()\n",
                "Traceback (most recent call last):\n  File \"cart.py\", line 7, in add\n    int(x)\nValueError: bad %N\n",
                "2031/03/09 http: panic serving 127.0.0.1:5%N: runtime error: index out of range\ngoroutine 7 [running]:\n");
    }

    @ParameterizedTest
    @MethodSource("exceptions")
    void occurrencesAreCountedOnceEachAndAreOfOneKind(String exception) {
        List<LoggedException> found = read(QUIET
                + exception.replace("%N", "1")
                + exception.replace("%N", "22")
                + QUIET
                + exception.replace("%N", "3"));

        assertThat(found)
                .hasSize(3)
                .extracting(LoggedException::kind)
                .containsOnly(found.get(0).kind());
    }

    @Test
    void anotherPlaceOrCauseIsAnotherKind() {
        String trace = "java.lang.IllegalStateException: no\n\tat a.B.c(B.java:%d)\n%s";

        assertThat(read(trace.formatted(1, "")
                        + trace.formatted(2, "")
                        + trace.formatted(2, "Caused by: java.io.EOFException\n")))
                .extracting(LoggedException::kind)
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void ordinaryLinesAndTheEndOfAnEarlierTraceAreNone() {
        assertThat(read("\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n" + QUIET)).isEmpty();
    }

    @Property(seed = "17", tries = 200)
    void anyMixOfExceptionsIsCountedExactly(@ForAll("mixes") List<String> mix) {
        assertThat(read(String.join(QUIET, mix))).hasSameSizeAs(mix);
    }

    @Provide
    Arbitrary<List<String>> mixes() {
        return Arbitraries.of(exceptions().toList()).list().ofMaxSize(4);
    }

    private static List<LoggedException> read(String log) {
        List<LoggedException> found = new ArrayList<>();
        TraceReader reader = new TraceReader(found::add);
        log.lines().forEach(reader::line);
        reader.flush();
        return found;
    }
}
