package dev.proofload.system.vaadin.recording;

import java.util.function.Consumer;
import java.util.List;
import java.util.Map;
import java.nio.file.Path;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;

/** One headless Chromium for all tests, which ends with the JVM. For one thread. */
final class Chromium {
    private static Browser browser;

    private Chromium() {}

    /** The HAR file of a visit in a new private window. */
    static Path record(String name, Consumer<Visit> visit) {
        Path har = Product.scratch("recording").resolve(name + ".har");
        visit(new Browser.NewContextOptions().setRecordHarPath(har), visit);
        return har;
    }

    static void visitThrough(int proxyPort, Consumer<Visit> visit) {
        visit(new Browser.NewContextOptions().setProxy("http://127.0.0.1:" + proxyPort), visit);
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
            // Playwright's own switches turn off Chromium's background traffic. Its driver ends Chromium when our input to it closes.
            browser = Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions().setExecutablePath(program).setArgs(List.of("--disable-quic", "--disable-gpu")));
        }
        return browser;
    }
}
