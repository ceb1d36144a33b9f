package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Holding;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.run.Run;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Holds each exchange against its rule, by the answer and by reading the participant. Safe for any thread. */
public final class Referee {
    private static final long PAUSE_MILLIS = 50;

    private final Run run;
    private final List<Rule> rules;
    private final long settle;

    /** A rule is known to the report from here on, so that one which is never put to the test is noticed. */
    public Referee(Run run, List<Rule> rules, Duration settle) {
        this.run = run;
        this.rules = rules;
        this.settle = settle.toMillis();
        rules.forEach(rule -> run.meters().counter(ProtocolSection.CHECKED + rule));
    }

    /** What is wrong with the exchange, if anything. */
    public Optional<String> complaint(Exchange exchange, Stores participant) {
        return exchange.duty()
                .filter(duty -> rules.contains(duty.rule()))
                .flatMap(duty -> judge(exchange, duty, participant));
    }

    private Optional<String> judge(Exchange exchange, Exchange.Duty duty, Stores participant) {
        String seen = "";
        if (duty.answerHolds() && !duty.allowed().isEmpty()) {
            Reading reading = read(exchange.write(), duty, participant);
            if (reading.holding() == Holding.UNREADABLE) {
                run.meters().counter(ProtocolSection.UNREADABLE).increment();
                run.meters()
                        .example(ProtocolSection.UNREADABLE, participant.names().get(0) + ": " + reading.detail());
                return Optional.empty();
            }
            run.meters().counter(ProtocolSection.SHOWN).add(reading.holding().isVisible() ? 1 : 0);
            seen = duty.allowed().contains(reading.holding()) ? "" : " The participant then " + reading.inWords() + ".";
        }
        run.meters().counter(ProtocolSection.CHECKED + duty.rule()).increment();
        if (duty.answerHolds() && seen.isEmpty()) {
            return Optional.empty();
        }
        String story = "For write " + exchange.write().id() + " with the value "
                + exchange.write().value() + ", "
                + exchange.move() + " was answered " + (exchange.answer().yes() ? "yes" : "no") + " ("
                + StringUtils.abbreviate(
                        StringUtils.normalizeSpace(exchange.answer().text()), 200) + ")." + seen;
        run.meters().counter(ProtocolSection.BROKEN + duty.rule()).increment();
        run.meters().example(ProtocolSection.BROKEN + duty.rule(), story);
        return Optional.of(run.secrets().mask(duty.rule() + " is broken. " + story));
    }

    /** A commit may take {@code settle} to show, and an abort to clear; what must never be seen gets no such time. */
    private Reading read(Write write, Exchange.Duty duty, Stores participant) {
        long due = Time.REAL.now() + settle;
        while (true) {
            Reading reading =
                    participant.round(false).read(List.of(write)).get(0).get(0);
            boolean onItsWay = reading.holding() == Holding.PREPARED || reading.holding() == Holding.ABSENT;
            if (reading.holding() == Holding.ABSENT
                    && participant.listing(0).filter(Stores.Listing::saysMore).isPresent()) {
                return new Reading(
                        Holding.UNREADABLE, "its listing is one page of several", reading.started(), reading.ended());
            }
            if (duty.allowed().contains(reading.holding()) || !onItsWay || reading.started() > due) {
                return reading;
            }
            Time.REAL.pause(PAUSE_MILLIS);
        }
    }
}
