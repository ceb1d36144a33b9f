package dev.proofload.report;

import dev.proofload.results.Finding;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** Writes {@code junit.xml}: a case for each limit, one for correctness, and one for whether the run can be trusted. */
final class JunitXml {
    private record Case(String name, Verdict verdict, String message) {}

    private JunitXml() {}

    static String render(Summary summary) {
        List<Case> cases = new ArrayList<>();
        List<Finding> others = new ArrayList<>(summary.findings());
        for (LimitResult result : summary.limits()) {
            result.finding().ifPresent(others::remove);
            cases.add(new Case(
                    "limit " + result.limit().text(),
                    result.verdict(),
                    result.finding().map(Finding::message).orElse("")));
        }
        cases.add(of("the system answered correctly", Verdict.FAIL, others));
        cases.add(of("the run can be trusted", Verdict.INCONCLUSIVE, others));
        String suite = escape("proofload." + summary.info().plan());
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml.append(String.format(
                Locale.ROOT,
                "<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"0\" time=\"%.3f\">\n",
                suite,
                cases.size(),
                cases.stream().filter(one -> one.verdict() == Verdict.FAIL).count(),
                cases.stream()
                        .filter(one -> one.verdict() == Verdict.INCONCLUSIVE)
                        .count(),
                Double.isNaN(summary.seconds()) ? 0 : summary.seconds()));
        for (Case one : cases) {
            xml.append("  <testcase classname=\"" + suite + "\" name=\"" + escape(one.name()) + "\">");
            if (one.verdict() != Verdict.PASS) {
                String tag = one.verdict() == Verdict.FAIL ? "failure" : "error";
                String message = escape(one.message());
                xml.append("<" + tag + " type=\"" + one.verdict() + "\" message=\"" + message + "\">" + message + "</"
                        + tag + ">");
            }
            xml.append("</testcase>\n");
        }
        return xml.append("  <system-out>" + escape(ConsoleReport.render(summary)) + "</system-out>\n</testsuite>\n")
                .toString();
    }

    private static Case of(String name, Verdict verdict, List<Finding> findings) {
        String message = findings.stream()
                .filter(finding -> Verdict.of(List.of(finding)) == verdict)
                .map(Finding::message)
                .collect(Collectors.joining("\n"));
        return new Case(name, message.isEmpty() ? Verdict.PASS : verdict, message);
    }

    private static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }
}
