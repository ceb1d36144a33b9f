package dev.proofload.report;

import dev.proofload.results.Printable;
import dev.proofload.verdict.Summary;
import java.io.IOException;

/** The report of a run that is still going: a page, and the updates that its script asks for until the run has ended. */
public final class LivePage {
    /** Where the page asks for updates, relative to its own address. */
    public static final String UPDATES = "live.json";

    private LivePage() {}

    public static String html(Summary summary, boolean ended) throws IOException {
        return Printable.of(HtmlReport.render(RunPage.of(summary, ended)));
    }

    /** JSON. After an update that says that the run has ended, the page is the final report and asks no more. */
    public static String update(Summary summary, boolean ended) throws IOException {
        return SummaryJson.MAPPER
                .createObjectNode()
                .put("ended", ended)
                .put("html", Printable.of(HtmlReport.content(RunPage.of(summary, ended))))
                .toString();
    }
}
