package dev.proofload.importing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Reported;
import dev.proofload.results.measures.Tally;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the output of {@code ab}: any number of runs, with any other text around them and any spacing within. */
final class ApacheBench {
    private static final Pattern RUN = Pattern.compile("Concurrency\\s+Level:");
    private static final Pattern PATH = Pattern.compile("Document\\s+Path:\\s*(\\S+)");
    private static final String NUMBER = "\\s*(\\d+(?:\\.\\d+)?)";
    private static final Pattern TOTAL_TIMES = Pattern.compile("Total:" + NUMBER + ("\\s" + NUMBER).repeat(4));
    private static final Pattern PERCENTILES =
            Pattern.compile("certain\\s+time\\s*\\(ms\\)((?:\\s*\\d+%\\s*\\d+\\b)+)");
    private static final Pattern PERCENTILE = Pattern.compile("(\\d+)%\\s*(\\d+)");

    private final Consumer<Interval> intervals;
    private final ShownText shown = new ShownText();
    private final LabelCap cap = new LabelCap();
    /** The output has no clock, so the runs are laid end to end. */
    private long clockMillis;

    private int runs;

    ApacheBench(Consumer<Interval> intervals) {
        this.intervals = intervals;
    }

    static boolean isIn(String text) {
        return RUN.matcher(text).find();
    }

    void read(String all, ResultText file) {
        String[] parts = RUN.split(all, -1);
        for (int index = 1; index < parts.length; index++) {
            String label = PATH.matcher(parts[index - 1])
                    .results()
                    .reduce((earlier, later) -> later)
                    .map(path -> shown.label(path.group(1)))
                    .orElse("ab");
            String run = parts[index];
            double seconds = figure(run, "Time taken for tests:");
            double requests = figure(run, "Complete requests:");
            double failed = figure(run, "Failed requests:");
            // A run cut off before its next figure may have lost the line that tells of non-2xx responses.
            if (Double.isNaN(seconds + requests + failed + figure(run, "^")) || !run.contains("transferred")) {
                file.markCut("its run " + index + " lacks figures and is left out");
            } else if (requests > 0) {
                add(cap.admits(label) ? label : LabelCap.OTHERS, run, seconds, (long) requests, (long) failed);
            }
        }
    }

    private void add(String label, String run, double seconds, long requests, long failed) {
        int users = (int) figure(run, "^");
        long non2xx = (long) figure(run, "Non-2xx responses:");
        long errors = Math.min(requests, Math.max(failed, non2xx));
        Matcher times = TOTAL_TIMES.matcher(run);
        boolean timed = times.find();
        Reported reported = new Reported(
                requests,
                figure(run, "Time per request:"),
                timed ? Double.parseDouble(times.group(1)) : Double.NaN,
                timed ? Double.parseDouble(times.group(5)) : Double.NaN,
                percentiles(run));
        Tally tally = new Tally();
        Outcomes outcomes = tally.label(Role.SAMPLER, label);
        outcomes.summarised(
                reported,
                errors,
                non2xx >= failed ? ErrorKind.STATUS : ErrorKind.OTHER,
                new Example(
                        clockMillis,
                        "At concurrency " + users + ": Failed requests " + failed + ", Non-2xx responses " + non2xx
                                + "."));
        outcomes.transferred((long) figure(run, "Total transferred:"), (long) figure(run, "Total body sent:"));
        double otherLength = figure(run, ", Length:");
        if (otherLength > 0 && failed > non2xx) {
            tally.report(Finding.note(
                    "ab-length",
                    "Apache Bench failed " + Numbers.counted((long) otherLength, "request") + " for " + label
                            + " only because the reply was not as long as the first. If the page varies, run it"
                            + " again as `ab -l`, which accepts any length."));
        }
        tally.measures().count(LoadStep.BATCHES, 1);
        long millis = Math.max(1, Math.round(seconds * 1000));
        intervals.accept(new Interval(
                clockMillis,
                new Span(clockMillis, clockMillis + millis),
                users * millis,
                false,
                new LoadStep(label, ++runs, users),
                tally));
        clockMillis += millis;
    }

    private static Map<Integer, Double> percentiles(String run) {
        Map<Integer, Double> percentiles = new TreeMap<>();
        Matcher table = PERCENTILES.matcher(run);
        if (table.find()) {
            PERCENTILE
                    .matcher(table.group(1))
                    .results()
                    .forEach(row -> percentiles.put(Integer.valueOf(row.group(1)), Double.valueOf(row.group(2))));
        }
        return percentiles;
    }

    /** The number after the words, or NaN. */
    private static double figure(String run, String words) {
        Matcher found = Pattern.compile(words.replace(" ", "\\s+") + NUMBER).matcher(run);
        return found.find() ? Double.parseDouble(found.group(1)) : Double.NaN;
    }
}
