package dev.proofload.faults.jmeter;

import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.watch.OpenModel;
import dev.proofload.jmeter.watch.PlansItsLoad;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;

/** How long a plan's load lasts at most, as far as its thread groups say before it begins. */
final class LoadLength {
    private static final Pattern SETS_PROPERTIES = Pattern.compile("\\bprops\\b|setProperty");

    private LoadLength() {}

    static Optional<Duration> of(RunningPlan plan) {
        boolean mayChange = !plan.all(SetupThreadGroup.class).isEmpty()
                && plan.all(TestElement.class).stream()
                        .anyMatch(element -> SETS_PROPERTIES
                                .matcher(StartValues.raw(element.getProperty("script")))
                                .find());
        List<Optional<Duration>> lengths = plan.all(AbstractThreadGroup.class).stream()
                .filter(group -> !(group instanceof SetupThreadGroup || group instanceof PostThreadGroup)
                        && !plan.childrenOf(group).isEmpty())
                .map(LoadLength::of)
                .toList();
        return mayChange || lengths.contains(Optional.<Duration>empty())
                ? Optional.empty()
                : lengths.stream()
                        .flatMap(Optional::stream)
                        .reduce(plan.isSerialized() ? Duration::plus : ObjectUtils::max);
    }

    private static Optional<Duration> of(AbstractThreadGroup group) {
        if (group instanceof PlansItsLoad shaped) {
            return shaped.longest();
        }
        if (group instanceof OpenModelThreadGroup open) {
            return Optional.of(new OpenModel(open).length());
        }
        return group instanceof ThreadGroup classic && classic.getScheduler() && classic.getDuration() > 0
                ? Optional.of(Duration.ofSeconds(classic.getDelay() + classic.getDuration()))
                : Optional.empty();
    }
}
