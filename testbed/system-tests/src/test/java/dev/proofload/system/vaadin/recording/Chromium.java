package dev.proofload.system.vaadin.recording;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.Proxy;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One headless Chromium for all tests, which ends with the JVM. For one thread. */
final class Chromium {
    /** Beside Playwright's own, these keep Chromium from calling home: it can reach nothing but loopback. */
    private static final List<String> SWITCHES = List.of(
            "--disable-quic",
            "--disable-gpu",
            "--disable-features=AutofillServerCommunication,OptimizationHints,MediaRouter,Translate,HttpsUpgrades,PaintHolding",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    private static Browser browser;

    private Chromium() {}

    /** The HAR file of a visit in a new private window. */
    static Path record(String name, Consumer<Visit> visit) {
        Path har = Product.scratch("recording").resolve(name + ".har");
        visit(new Browser.NewContextOptions().setRecordHarPath(har), visit);
        return har;
    }

    static void visitThrough(int proxyPort, Consumer<Visit> visit) {
        visit(
                new Browser.NewContextOptions().setProxy(new Proxy("http://127.0.0.1:" + proxyPort).setBypass("*.com")),
                visit);
    }

    private static void visit(Browser.NewContextOptions options, Consumer<Visit> visit) {
        options.setViewportSize(1400, 1100).setLocale("en-US").setIgnoreHTTPSErrors(true);
        try (BrowserContext window = browser().newContext(options)) {
            window.setDefaultTimeout(60_000);
            visit.accept(new Visit(window.newPage()));
        }
    }

    private static Browser browser() {
        if (browser == null) {
            Path program = Path.of(Programs.need("chromium"));
            // Playwright's driver ends Chromium when our input to it closes.
            browser = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program)
                            .setArgs(SWITCHES));
        }
        return browser;
    }
}
