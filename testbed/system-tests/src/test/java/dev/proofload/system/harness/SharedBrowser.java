package dev.proofload.system.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.proofload.process.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One headless Chromium for all tests, which ends with the JVM. For one thread. */
public final class SharedBrowser {
    public static final int DEBUGGING_PORT = Ports.free();

    /** Beside Playwright's own, these keep Chromium from calling home: it can reach nothing but loopback. */
    private static final List<String> SWITCHES = List.of(
            "--disable-quic",
            "--disable-gpu",
            "--disable-features=AutofillServerCommunication,OptimizationHints,MediaRouter,Translate,HttpsUpgrades,PaintHolding",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--remote-debugging-port=" + DEBUGGING_PORT,
            "--remote-allow-origins=http://127.0.0.1:" + DEBUGGING_PORT);

    private static Browser browser;

    private SharedBrowser() {}

    public static Browser get() {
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
