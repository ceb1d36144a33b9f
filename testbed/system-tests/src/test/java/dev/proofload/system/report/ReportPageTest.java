package dev.proofload.system.report;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.proofload.report.LivePage;
import dev.proofload.report.Reports;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.results.measures.RunOutline.Node;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.results.sections.TimeMark;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The report as a reader uses it. Every test also fails on an error in the browser's console. */
class ReportPageTest {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--<script>\"'&${x}";
    private static final String STEPS = "#steps tr[data-depth] button";
    private static final String[] JOURNEY = {"Sign in", "Order", "Open", "Save", HOSTILE};

    private static URI report;

    private final ReportBrowser browser = new ReportBrowser();

    @BeforeAll
    static void writeReport() throws IOException {
        PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
        RunFolder folder = new RunFolder(Product.scratch("report"));
        Reports.write(run(60), folder);
        report = folder.html().toUri();
    }

    @AfterEach
    void close() {
        browser.close();
    }

    /** "Save" takes 300 ms during a fault from second 20 to 30, and 50 ms otherwise. */
    private static Summary run(int seconds) {
        List<Interval> intervals = new ArrayList<>();
        for (int second = 0; second < seconds; second++) {
            Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Sign in", 4, 20);
            Runs.successes(tally, Role.TRANSACTION, "Order", 2, 400);
            Runs.successes(tally, Role.SAMPLER, "Open", 2, 10);
            Runs.successes(tally, Role.SAMPLER, "Save", 2, second >= 20 && second < 30 ? 300 : 50);
            Runs.failures(tally, Role.SAMPLER, HOSTILE, 1, ErrorKind.STATUS);
            tally.label(Role.SAMPLER, HOSTILE)
                    .illustrate(ErrorKind.STATUS, new FailedExchange(0, HOSTILE, HOSTILE, false));
            tally.outline().addTarget(HOSTILE);
            tally.outline()
                    .addJourney(List.of(
                            sampler("Sign in"),
                            new Node(Role.TRANSACTION, "Order", List.of(), List.of(sampler("Open"), sampler("Save")))));
            intervals.add(Runs.second(second, 5, tally));
        }
        Summary judged = Runs.judge(intervals, "p95 < 200ms");
        List<Block> blocks = List.of(
                Block.Chart.named(
                        HOSTILE, HOSTILE, List.of(HOSTILE, "b"), List.of(new Block.Series(HOSTILE, List.of(1.0, 2.0)))),
                new Block.Lanes(HOSTILE, List.of(new Block.Bar(HOSTILE, 0, Double.NaN, HOSTILE, Block.Tone.BAD))));
        List<TimeMark> marks = List.of(
                new TimeMark(TimeMark.Kind.FAULT, "kill db", new Span(Runs.START + 20_000, Runs.START + 30_000)),
                TimeMark.at(TimeMark.Kind.ANOMALY, HOSTILE, Runs.START + 1500));
        SectionReport section =
                new SectionReport("x", HOSTILE, HOSTILE, Map.of(), Map.of(), List.of(), List.of(), blocks, marks);
        return new Summary(judged.info(), judged.aggregate(), judged.findings(), judged.limits(), List.of(section));
    }

    private static Node sampler(String name) {
        return new Node(Role.SAMPLER, name, List.of(), List.of());
    }

    private static Locator heading(Page page, String name) {
        return page.locator("#steps thead button").getByText(name, new Locator.GetByTextOptions().setExact(true));
    }

    /** The distinct ranges that the charts over time show. */
    private static List<?> ranges(Page page) {
        return (List<?>) page.evaluate("""
                [...new Set([...plots.values()].filter(plot => plot.overTime)
                    .map(plot => Math.floor(plot.uplot.scales.x.min) + " to " + Math.floor(plot.uplot.scales.x.max)))]""");
    }

    /** Moves the mouse to a second of a chart that shows all 59. */
    private static void pointAt(Page page, Locator plot, double second) {
        plot.scrollIntoViewIfNeeded();
        BoundingBox box = plot.boundingBox();
        page.mouse().move(box.x + box.width * second / 59, box.y + box.height / 2);
    }

    @Test
    void stepsAreSortedAndFilteredWithinTheirTransactions() {
        Page page = browser.open(report);
        Locator steps = page.locator(STEPS);
        assertThat(steps).hasText(JOURNEY);

        heading(page, "Mean").click();
        assertThat(steps).hasText(new String[] {"Order", "Save", "Open", "Sign in", HOSTILE});
        heading(page, "Mean").click();
        assertThat(steps).hasText(new String[] {"Sign in", "Order", "Open", "Save", HOSTILE});
        heading(page, "Step").click();
        assertThat(steps).hasText(new String[] {HOSTILE, "Order", "Open", "Save", "Sign in"});
        heading(page, "Step").click();
        heading(page, "Step").click();
        assertThat(steps).hasText(JOURNEY);

        Locator filter = page.locator("#steps input");
        filter.fill("SAV");
        assertThat(steps).hasText(new String[] {"Order", "Save"});
        filter.fill("order");
        assertThat(steps).hasText(new String[] {"Order", "Open", "Save"});
        filter.fill(".*");
        assertThat(page.locator("#steps tbody")).hasText("No row matches the filter.");
    }

    @Test
    void aStepOpensToItsOwnChartsWhichShareCursorMarksAndZoom() {
        Page page = browser.open(report);
        page.locator("#step-save").click();
        assertThat(page.locator(".detail h3"))
                .containsText(new String[] {"Response time", "Throughput", "Distribution", "Percentile curve"});

        Locator own = page.locator(".detail .u-over").first();
        pointAt(page, own, 25);
        assertThat(own.locator(".readout div"))
                .hasText(new String[] {"0:25 · kill db", "p50 300", "p95 300", "p99 300"});
        assertThat(page.locator("#over-time-throughput .readout div"))
                .hasText(new String[] {"0:25 · kill db", "successes 8", "errors 1"});

        pointAt(page, own, 10);
        page.mouse().down();
        pointAt(page, own, 40);
        page.mouse().up();
        assertEquals(List.of("10 to 40"), ranges(page));
        page.locator("#reset_zoom").click();
        assertEquals(List.of("0 to 59"), ranges(page));
        assertThat(page.locator(".readout:not(:empty)")).hasCount(0);
    }

    @Test
    void theKeyboardAloneZoomsReadsSortsAndOpens() {
        Page page = browser.open(report);
        tabTo(page, ".plot");
        page.keyboard().press("ArrowRight");
        page.keyboard().press("ArrowRight");
        assertThat(page.locator("#over-time-users .readout")).containsText("0:01 · " + HOSTILE);
        page.keyboard().press("+");
        assertEquals(List.of("0 to 30"), ranges(page));
        page.keyboard().press("Shift+ArrowRight");
        assertEquals(List.of("15 to 44"), ranges(page));
        page.keyboard().press("Escape");
        assertEquals(List.of("0 to 59"), ranges(page));

        tabTo(page, "#steps thead button");
        page.keyboard().press("Enter");
        assertThat(page.locator("#steps th[aria-sort=ascending]")).hasText("Step");
        tabTo(page, "#step-open button");
        page.keyboard().press("Space");
        assertThat(page.locator("#step-open_detail canvas")).hasCount(4);
        page.keyboard().press("Enter");
        assertThat(page.locator(".detail")).hasCount(0);
    }

    @Test
    void hostileNamesStayTextAndThePageFitsAPhoneInTheDark() {
        Page page = browser.open(report);
        page.locator(STEPS).last().click();
        assertThat(page.locator(".sides pre")).hasText(new String[] {HOSTILE, HOSTILE});
        assertThat(page.locator(".lane b").first()).hasText(HOSTILE);
        assertThat(page.locator("img")).hasCount(0);
        assertThat(page.locator("figure:not(:has(canvas))")).hasCount(0);
        assertThat(page.locator("main")).not().containsText(Pattern.compile("seconds:|undefined|NaN"));

        String background = "getComputedStyle(document.body).backgroundColor";
        Object light = page.evaluate(background);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertNotEquals(light, page.evaluate(background));
        page.setViewportSize(360, 700);
        page.waitForFunction("[...document.querySelectorAll('canvas')].every(canvas => canvas.clientWidth < 360)");
        assertEquals(360, page.evaluate("document.documentElement.scrollWidth"));
    }

    @Test
    void updatesKeepWhatTheReaderChoseAndEndInTheFinalReport() throws IOException {
        AtomicReference<String> update = new AtomicReference<>("");
        String first = LivePage.html(run(30), false);
        try (WebServer server = new WebServer()) {
            server.page(
                    "/" + LivePage.UPDATES, exchange -> update.get().isEmpty() ? 503 : 200, exchange -> update.get());
            Page page = browser.open(URI.create(server.page("/live", 200, exchange -> {
                exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
                return first;
            })));
            assertThat(page.locator("body")).hasAttribute("data-state", "disconnected");
            assertThat(page.locator(".verdict")).hasText("RUNNING");
            page.getByLabel("Zoom in").click();
            List<?> zoom = ranges(page);
            heading(page, "Mean").click();
            page.locator("#step-save").click();
            page.locator("#errors summary").click();
            page.locator("#steps input").fill("order");

            update.set(LivePage.update(run(40), false));
            assertThat(page.locator("#figures dd").first()).containsText("360");
            assertThat(page.locator("body")).hasAttribute("data-state", "running");
            update.set(LivePage.update(run(60), true));
            assertThat(page.locator("body")).hasAttribute("data-state", "ended");

            assertThat(page).hasTitle("plan: FAIL");
            assertThat(page.locator(STEPS)).hasText(new String[] {"Order", "Save", "Open"});
            assertThat(page.locator("#steps input")).isFocused();
            assertThat(page.locator("#steps input")).hasValue("order");
            assertThat(page.locator("#step-save_detail canvas")).hasCount(4);
            assertThat(page.locator("#errors details[open]")).hasCount(0);
            assertEquals(zoom, ranges(page));
        }
    }

    private static void tabTo(Page page, String selector) {
        for (int press = 0;
                !page.evaluate("wanted => document.activeElement.matches(wanted)", selector)
                        .equals(true);
                press++) {
            assertTrue(press < 60, "Tab never reaches " + selector);
            page.keyboard().press("Tab");
        }
    }
}
