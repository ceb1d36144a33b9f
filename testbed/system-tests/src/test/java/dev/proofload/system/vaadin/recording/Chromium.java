package dev.proofload.system.vaadin.recording;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.Proxy;
import dev.proofload.cli.process.Ports;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One headless Chromium for all tests, which ends with the JVM. For one thread. */
final class Chromium {
    /** Beside Playwright's own, these keep Chromium from calling home: it can reach nothing but loopback. */
    private static final List<String> SWITCHES = List.of(
            "--disable-quic",
            "--disable-gpu",
            "--disable-features=AutofillServerCommunication,OptimizationHints,MediaRouter,Translate,HttpsUpgrades,PaintHolding",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    private static final int DEBUGGING_PORT = Ports.free();

    /** What the Network panel's export button calls, with its default of no sensitive data. */
    private static final String EXPORT = """
        async () => {
          const [Common, Har, Logs] = await Promise.all(
              ['core/common/common', 'models/har/har', 'models/logs/logs'].map(name => import(`./${name}.js`)));
          const file = new Common.StringOutputStream.StringOutputStream();
          await Har.Writer.Writer.write(
              file, Logs.NetworkLog.NetworkLog.instance().requests(), {sanitize: true}, new Common.Progress.Progress());
          return file.data();
        }""";

    private static Browser browser;

    private Chromium() {}

    /** The HAR file of a visit in a new private window. */
    static Path record(String name, Consumer<Visit> visit) {
        Path har = Product.scratch("recording").resolve(name + ".har");
        visit(new Browser.NewContextOptions().setRecordHarPath(har), visit);
        return har;
    }

    /** The HAR file that Chromium's own Network panel exports, with "Preserve log" on. */
    static Path recordInDevTools(String name, Consumer<Visit> visit) throws IOException {
        String tools = "127.0.0.1:" + DEBUGGING_PORT + "/devtools/";
        String[] har = new String[1];
        visit(new Browser.NewContextOptions(), person -> {
            String tab = person.page()
                    .context()
                    .newCDPSession(person.page())
                    .send("Target.getTargetInfo")
                    .getAsJsonObject("targetInfo")
                    .get("targetId")
                    .getAsString();
            try (Page panel = browser().newPage()) {
                panel.navigate("http://" + tools + "inspector.html?panel=network&ws=" + tools + "page/" + tab);
                panel.getByText(Pattern.compile("(Preserve|Keep) log")).click();
                visit.accept(person);
                har[0] = (String) panel.evaluate(EXPORT);
            }
        });
        return Files.writeString(Product.scratch("recording").resolve(name + ".har"), har[0]);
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
                            .setArgs(Stream.concat(
                                            SWITCHES.stream(),
                                            Stream.of(
                                                    "--remote-debugging-port=" + DEBUGGING_PORT,
                                                    "--remote-allow-origins=http://127.0.0.1:" + DEBUGGING_PORT))
                                    .toList()));
        }
        return browser;
    }
}
