package dev.proofload.report;

import java.util.List;

/**
 * The first screen of a run's report. Its parts are public for the template.
 *
 * @param reason the one main reason for the verdict
 * @param code that of the finding which gave the reason, or empty
 * @param facts what was tested
 */
public record Overview(String reason, String code, List<Fact> facts, List<Fact> figures, List<LimitGauge> limits) {

    /** A named value, with a remark that may be empty. */
    public record Fact(String name, String value, String note, boolean bad) {
        Fact(String name, String value, String note) {
            this(name, value, note, false);
        }
    }

    /**
     * A limit as measured against allowed.
     *
     * @param filled where the measured value stands on a bar, in percent
     * @param bound where the limit stands on it
     */
    public record LimitGauge(
            String text,
            String subject,
            String measured,
            String allowed,
            String tone,
            String state,
            long filled,
            long bound) {}
}
