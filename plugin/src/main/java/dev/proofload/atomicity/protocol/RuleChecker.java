package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.run.RunContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Holds each action against its rule, by the answer and by reading the participant. Safe for any thread. */
public final class RuleChecker {
    private static final long PAUSE_MILLIS = 50;

    private final RunContext run;
    private final List<Rule> rules;
    private final long settle;

    /** A rule is known to the report from here on, so that one which is never put to the test is noticed. */
    public RuleChecker(RunContext run, List<Rule> rules, Duration settle) {
        this.run = run;
        this.rules = rules;
        this.settle = settle.toMillis();
        rules.forEach(rule -> run.meters().counter(ProtocolSection.CHECKED + rule));
    }

    /** What is wrong with the action, if anything. */
    public Optional<String> complaint(AnsweredAction answered, Stores participant) {
        return answered.requirement()
                .filter(requirement -> rules.contains(requirement.rule()))
                .flatMap(requirement -> judge(answered, requirement, participant));
    }

    private Optional<String> judge(
            AnsweredAction answered, AnsweredAction.Requirement requirement, Stores participant) {
        String seen = "";
        if (requirement.answerHolds() && !requirement.allowed().isEmpty()) {
            Reading reading = read(answered.write(), requirement, participant);
            if (reading.presence() == Presence.UNREADABLE) {
                run.meters().counter(ProtocolSection.UNREADABLE).increment();
                run.meters()
                        .example(ProtocolSection.UNREADABLE, participant.names().get(0) + ": " + reading.detail());
                return Optional.empty();
            }
            run.meters().counter(ProtocolSection.SHOWN).add(reading.presence().isVisible() ? 1 : 0);
            seen = requirement.allowed().contains(reading.presence())
                    ? ""
                    : " The participant then " + reading.inWords() + ".";
        }
        run.meters().counter(ProtocolSection.CHECKED + requirement.rule()).increment();
        if (requirement.answerHolds() && seen.isEmpty()) {
            return Optional.empty();
        }
        String example = "For write " + answered.write().id() + " with the value "
                + answered.write().value() + ", "
                + answered.action() + " was answered " + (answered.answer().yes() ? "yes" : "no") + " ("
                + StringUtils.abbreviate(
                        StringUtils.normalizeSpace(answered.answer().text()), 200) + ")." + seen;
        run.meters().counter(ProtocolSection.BROKEN + requirement.rule()).increment();
        run.meters().example(ProtocolSection.BROKEN + requirement.rule(), example);
        return Optional.of(run.secrets().mask(requirement.rule() + " is broken. " + example));
    }

    /** A commit may take {@code settle} to show, and an abort to clear; what must never be seen gets no such time. */
    private Reading read(Write write, AnsweredAction.Requirement requirement, Stores participant) {
        long due = Time.REAL.now() + settle;
        while (true) {
            Reading reading =
                    participant.round(false).read(List.of(write)).get(0).get(0);
            boolean onItsWay = reading.presence() == Presence.PREPARED || reading.presence() == Presence.ABSENT;
            if (reading.presence() == Presence.ABSENT
                    && participant.listing(0).filter(Stores.Listing::saysMore).isPresent()) {
                return new Reading(
                        Presence.UNREADABLE, "its listing is one page of several", reading.started(), reading.ended());
            }
            if (requirement.allowed().contains(reading.presence()) || !onItsWay || reading.started() > due) {
                return reading;
            }
            Time.REAL.pause(PAUSE_MILLIS);
        }
    }
}
