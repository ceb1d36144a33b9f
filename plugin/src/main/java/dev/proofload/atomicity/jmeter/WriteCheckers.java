package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.AtomicitySection;
import dev.proofload.atomicity.WriteChecker;
import dev.proofload.atomicity.check.SettleTimes;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.read.Participants;
import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import dev.proofload.stores.read.ParticipantFields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;

/** A run's checkers: one for each set of participants, so that a retry through another sampler is still one write. */
final class WriteCheckers {
    private static final int MOST = 50;

    private final Run run;
    private final Map<List<?>, WriteChecker> started = new HashMap<>();
    private final Set<Set<?>> tried = new HashSet<>();
    private final List<LongSupplier> backlogs = new CopyOnWriteArrayList<>();

    private WriteCheckers(Run run) {
        this.run = run;
        run.meters().counter(AtomicitySection.WRITES);
        run.meters()
                .poll(() -> run.meters().gauge(AtomicitySection.BACKLOG, (double)
                        backlogs.stream().mapToLong(LongSupplier::getAsLong).sum()));
    }

    static WriteCheckers of(Run run) {
        return run.resource(WriteCheckers.class, "", () -> new WriteCheckers(run));
    }

    /** Checks the declarations before the load, and tries their readers unless the plan may yet set up what they need. */
    synchronized void prepare(TestElement element, List<DeclaresParticipants> elements) {
        Settings assertion = FieldValues.of(element);
        try (Participants participants = open(assertion, elements)) {
            Set<?> key = Set.copyOf(key(elements));
            if (Scope.hasSetUpGroup()
                    || tried.contains(key)
                    || !StartValues.areKnown(
                            element,
                            AssertionFields.TRY_READERS,
                            AssertionFields.ID_FORMAT,
                            AssertionFields.VALUE_FORMAT)) {
                return;
            }
            ReaderTrial trial = ReaderTrial.of(run);
            Write madeUp = trial.madeUp(
                    assertion.get(AssertionFields.ID_FORMAT),
                    assertion.get(AssertionFields.VALUE_FORMAT),
                    assertion.get(AssertionFields.KEEP));
            boolean typical = Stream.<Field<?>>of(
                            AssertionFields.ID, AssertionFields.VALUE, AssertionFields.REPLY_ID, AssertionFields.KEEP)
                    .allMatch(field -> StartValues.areKnown(element, field)
                            && FieldValues.text(element, field).isBlank());
            if (trial.beforeLoad(
                    assertion.get(AssertionFields.TRY_READERS), participants, madeUp, typical, Scope::isStopped)) {
                tried.add(key);
            }
        }
    }

    private Participants open(Settings assertion, List<DeclaresParticipants> elements) {
        return Participants.open(
                elements.stream()
                        .flatMap(element -> element.declared().stream())
                        .toList(),
                assertion.get(AssertionFields.KEEP),
                new Participants.Rates(
                        assertion.get(AssertionFields.READ_RATE), assertion.get(AssertionFields.SWEEP_RATE)),
                run);
    }

    /** The first user to write starts it, so that a participant can use what a setUp group found, such as a token. */
    synchronized WriteChecker get(Settings assertion, List<DeclaresParticipants> elements) {
        List<?> key = key(elements);
        WriteChecker checker = started.get(key);
        if (checker == null) {
            if (started.size() == MOST) {
                throw new BadInputException("the participants differ from user to user. Use {id}, {value} or a kept"
                        + " variable's {name} in them, in place of a ${variable}.");
            }
            String name = started.isEmpty() ? "atomicity" : "atomicity-" + (started.size() + 1);
            checker = run.resource(WriteChecker.class, name, () -> start(assertion, elements, name));
            started.put(key, checker);
            backlogs.add(checker.backlog());
        }
        return checker;
    }

    private WriteChecker start(Settings assertion, List<DeclaresParticipants> elements, String name) {
        SettleTimes settleTimes = new SettleTimes(
                assertion.get(AssertionFields.SETTLE).toMillis(),
                assertion.get(AssertionFields.RECOVERY).toMillis());
        String mode = assertion.get(AssertionFields.TRY_READERS);
        boolean untried = !tried.contains(Set.copyOf(key(elements)));
        ReaderTrial trial = ReaderTrial.of(run);
        Participants participants = open(assertion, elements);
        return WriteChecker.start(
                run,
                participants,
                settleTimes,
                RunOutput.file(run, name + ".jsonl"),
                (write, loadOver) -> {
                    if (untried) {
                        trial.withRealWrite(mode, participants, write, settleTimes.settle(), loadOver);
                    }
                },
                System.out::println);
    }

    /** Headers are no part of it, since each user may have a token of its own. */
    private static List<?> key(List<DeclaresParticipants> elements) {
        return elements.stream()
                .flatMap(element -> element.declared().stream())
                .map(declared -> {
                    Map<String, String> texts = new HashMap<>(declared.texts());
                    texts.remove(ParticipantFields.HEADERS.key());
                    return List.of(declared.name(), texts);
                })
                .toList();
    }
}
