package dev.proofload.system.vaadin.recording;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Proxy;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.SharedBrowser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Makes visits in Chromium, and records them. For one thread. */
final class Chromium {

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

    private Chromium() {}

    /** The HAR file of a visit in a new private window. */
    static Path record(String name, Consumer<Visit> visit) {
        Path har = Product.scratch("recording").resolve(name + ".har");
        visit(new Browser.NewContextOptions().setRecordHarPath(har), visit);
        return har;
    }

    /** The HAR file that Chromium's own Network panel exports, with "Preserve log" on. */
    static Path recordInDevTools(String name, Consumer<Visit> visit) throws IOException {
        String tools = "127.0.0.1:" + SharedBrowser.DEBUGGING_PORT + "/devtools/";
        String[] har = new String[1];
        visit(new Browser.NewContextOptions(), person -> {
            String tab = person.page()
                    .context()
                    .newCDPSession(person.page())
                    .send("Target.getTargetInfo")
                    .getAsJsonObject("targetInfo")
                    .get("targetId")
                    .getAsString();
            try (Page panel = SharedBrowser.get().newPage()) {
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
        try (BrowserContext window = SharedBrowser.get().newContext(options)) {
            window.setDefaultTimeout(60_000);
            visit.accept(new Visit(window.newPage()));
        }
    }
}
