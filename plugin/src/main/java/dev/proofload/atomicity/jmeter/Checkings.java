package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.AtomicitySection;
import dev.proofload.atomicity.Checking;
import dev.proofload.atomicity.check.Patience;
import dev.proofload.atomicity.read.ParticipantFields;
import dev.proofload.atomicity.read.Participants;
import dev.proofload.jmeter.RunOutput;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;

/** A run's checkings: one for each set of participants, so that a retry through another sampler is still one write. */
final class Checkings {
    private static final int MOST = 50;

    private final Run run;
    private final Map<List<?>, Checking> started = new HashMap<>();
    private final List<LongSupplier> backlogs = new CopyOnWriteArrayList<>();

    private Checkings(Run run) {
        this.run = run;
        run.meters().counter(AtomicitySection.WRITES);
        run.meters()
                .poll(() -> run.meters().gauge(AtomicitySection.BACKLOG, (double)
                        backlogs.stream().mapToLong(LongSupplier::getAsLong).sum()));
    }

    static Checkings of(Run run) {
        return run.resource(Checkings.class, "", () -> new Checkings(run));
    }

    Participants open(Settings assertion, List<DeclaresParticipants> elements) {
        return Participants.open(
                elements.stream()
                        .flatMap(element -> element.declared().stream())
                        .toList(),
                assertion.get(AssertionFields.KEEP),
                new Participants.Rates(
                        assertion.get(AssertionFields.READ_RATE), assertion.get(AssertionFields.SWEEP_RATE)),
                run);
    }

    /**
     * The first user to write starts it, so that a participant can use what a setUp group found, such as a token.
     * Headers are no part of the key, since each user may have a token of its own.
     */
    synchronized Checking get(Settings assertion, List<DeclaresParticipants> elements) {
        List<?> key = elements.stream()
                .flatMap(element -> element.declared().stream())
                .map(declared -> {
                    Map<String, String> texts = new HashMap<>(declared.texts());
                    texts.remove(ParticipantFields.HEADERS.key());
                    return List.of(declared.name(), texts);
                })
                .toList();
        Checking checking = started.get(key);
        if (checking == null) {
            if (started.size() == MOST) {
                throw new BadInputException("the participants differ from user to user. Use {id}, {value} or a kept"
                        + " variable's {name} in them, in place of a ${variable}.");
            }
            Patience patience = new Patience(
                    assertion.get(AssertionFields.SETTLE).toMillis(),
                    assertion.get(AssertionFields.RECOVERY).toMillis());
            String name = started.isEmpty() ? "atomicity" : "atomicity-" + (started.size() + 1);
            checking = run.resource(
                    Checking.class,
                    name,
                    () -> Checking.start(
                            run,
                            open(assertion, elements),
                            patience,
                            RunOutput.file(run, name + ".jsonl"),
                            System.out::println));
            started.put(key, checking);
            backlogs.add(checking.backlog());
        }
        return checking;
    }
}
