package dev.proofload.system.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Page;
import dev.proofload.system.harness.SharedBrowser;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A private window for reports. Closing it fails the test if a page threw, wrote to the console, or asked for anything but its updates. */
public final class ReportBrowser implements AutoCloseable {
    private static final String UPDATES = "/live.json";

    private final BrowserContext window = SharedBrowser.get()
            .newContext(
                    new Browser.NewContextOptions().setViewportSize(1280, 800).setLocale("en-US"));
    private final List<String> complaints = new ArrayList<>();

    public Page open(URI address) {
        Page page = window.newPage();
        page.setDefaultTimeout(60_000);
        page.onPageError(complaints::add);
        page.onDialog(dialog -> {
            complaints.add("a dialog: " + dialog.message());
            dialog.dismiss();
        });
        page.onConsoleMessage(this::note);
        page.onRequest(request -> {
            if (!request.isNavigationRequest() && !request.url().endsWith(UPDATES)) {
                complaints.add("a request for " + request.url());
            }
        });
        page.navigate(address.toString());
        return page;
    }

    @Override
    public void close() {
        window.close();
        assertThat(complaints).as("what the browser complained of").isEmpty();
    }

    /** Chromium itself logs a request to a server that has gone, which no script can prevent. */
    private void note(ConsoleMessage message) {
        if (!(message.text().startsWith("Failed to load resource")
                && message.location().contains(UPDATES))) {
            complaints.add(message.type() + ": " + message.text());
        }
    }
}
