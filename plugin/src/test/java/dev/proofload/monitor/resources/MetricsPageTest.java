package dev.proofload.monitor.resources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsPageTest {
    @Property(seed = "7")
    void anyLabelValueIsReadBackAsItWasWritten(@ForAll("awkward") String value, @ForAll int number) {
        String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        MetricsPage page =
                new MetricsPage("# HELP x y\nx{a=\"" + escaped + "\",b=\"2\",} " + number + " 1700000000000\r\n");

        assertThat(page.samples("x")).containsExactly(new MetricsPage.Sample(Map.of("a", value, "b", "2"), number));
    }

    @Property(seed = "7")
    void anyTextIsReadWithoutAThrow(@ForAll("awkward") String text) {
        assertThat(new MetricsPage("x" + text + "\ngood 1").sum("good")).isEqualTo(1);
        assertThat(new MetricsPage("x{" + text).samples("x").count()).isLessThan(2);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.strings().withChars("\\\"\n{},= n#$1ü").ofMaxLength(20);
    }

    @Test
    void whatIsNotAFiniteNumberIsNotMeasured() {
        MetricsPage page = new MetricsPage("\uFEFFa 1.5E3\nb NaN\nc +Inf\nd{x=\"1\"} 2 # {trace=\"t\"} 9\n# EOF");

        assertThat(List.of(page.sum("a"), page.sum("b"), page.sum("c"), page.sum("d")))
                .containsExactly(1500.0, Double.NaN, Double.NaN, 2.0);
    }

    @Test
    void aWebPageHasNoMetrics() {
        assertThat(new MetricsPage("<html>\nbody { margin: 0 }\nSign In\n</html>").isEmpty())
                .isTrue();
    }

    @Test
    void selectorsAreSplitOutsideTheirLabels() {
        assertThat(Selector.parseAll("order.save, list = http_seconds{uri=\"/a,b}\",method=\"GET\"},up"))
                .containsExactly(
                        new Selector("order.save", "order_save", Map.of()),
                        new Selector("list", "http_seconds", Map.of("uri", "/a,b}", "method", "GET")),
                        new Selector("up", "up", Map.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate(x[1m])", "x{a=~\"b\"}", "x{a=b}", "x{a=\"b\"", "a b", "x,x"})
    void aSelectorThatCannotBeReadIsRefused(String text) {
        assertThatThrownBy(() -> Selector.parseAll(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(text);
    }

    @ParameterizedTest
    @CsvSource({
        "'# TYPE x counter',        x,         true",
        "' #  TYPE\tx\tCOUNTER\r', x,         true",
        "'# TYPE x counter',        x_total,   true",
        "'# TYPE x counter',        x_created, false",
        "'# TYPE x histogram',      x_bucket,  true",
        "'# TYPE x gaugehistogram', x_bucket,  false",
        "'# TYPE x untyped',        x,         false",
        "'# HELP x counter',        x,         false"
    })
    void aCounterIsKnownByItsDeclaredType(String comment, String name, boolean counter) {
        assertThat(new MetricsPage(comment + "\n" + name + " 1").isCounter(name))
                .isEqualTo(counter);
    }

    @Test
    void aDeclaredGaugeIsNoCounterAndADottedNameFindsItsUnit() {
        MetricsPage page = new MetricsPage("# TYPE open_count gauge\r\nopen_count 5\ncalls_total 7\nbusy_threads 2");

        assertThat(List.of("open_count", "calls_total")).map(page::isCounter).containsExactly(false, true);
        assertThat(Selector.parseAll("open.count,calls,busy"))
                .map(selector -> selector.seriesOn(page))
                .containsExactly("open_count", "calls_total", "busy_threads");
    }
}
