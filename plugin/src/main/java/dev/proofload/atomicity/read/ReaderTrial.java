package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.concurrent.Daemons;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.run.RunContext;
import dev.proofload.settings.Field;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads each participant once, so that a wrong address or query shows before a whole run is spent. Safe for any thread. */
public final class ReaderTrial {
    private static final String STOP = "true";
    private static final String WARN = "warn";
    private static final String OFF = "false";
    private static final long LOOK_EVERY_MILLIS = 20;
    private static final long PAUSE_MILLIS = 200;

    /** A warning is not worth holding up the load for a whole timeout. */
    private static final long LONGEST_WAIT_TO_WARN_MILLIS = 5000;

    /** A store may rightly come up only during the load, so a plan that never asked for the trial is not stopped. */
    public static final Field<String> MODE = Field.choice(
                    "tryReaders",
                    "Try readers first",
                    "Reads each participant once before the load. When that fails, true ends the run and warn only"
                            + " says so.",
                    STOP,
                    List.of(STOP, WARN, OFF))
            .following("tryReaders")
            .whenMissing(WARN);

    private final RunContext run;
    private volatile @Nullable Finding reasonToStop;

    private ReaderTrial(RunContext run) {
        this.run = run;
    }

    public static ReaderTrial of(RunContext run) {
        return run.resource(ReaderTrial.class, "", () -> new ReaderTrial(run));
    }

    /** A write that is never sent. */
    public Write madeUp(IdGenerator.Format ids, IdGenerator.Format values, List<String> variables) {
        IdGenerator idGenerator = run.resource(IdGenerator.class, "", () -> new IdGenerator(run.share()));
        String id = idGenerator.next(ids);
        Map<String, String> kept = variables.stream().distinct().collect(Collectors.toMap(name -> name, name -> id));
        return new Write(id, id, idGenerator.next(values), kept, 1, 1, 0, 0, Outcome.UNKNOWN, "");
    }

    /**
     * False when it leaves the question to {@link #withRealWrite}.
     *
     * @param typical whether real writes look like the made-up one; if not, a look-up may rightly reject it
     */
    public boolean beforeLoad(
            String mode, Participants participants, Write madeUp, boolean typical, BooleanSupplier stopped) {
        long warnBy = Time.REAL.now() + LONGEST_WAIT_TO_WARN_MILLIS;
        Optional<List<Participants.Failure>> tried = mode.equals(OFF)
                ? Optional.empty()
                : await(
                        () -> participants.tryEach(madeUp),
                        () -> stopped.getAsBoolean() || (mode.equals(WARN) && Time.REAL.now() > warnBy));
        if (tried.isEmpty()) {
            return false;
        }
        List<Participants.Failure> failures = tried.get();
        List<Participants.Failure> certain = failures.stream()
                .filter(failure ->
                        typical || failure.isListing() || ErrorKind.ofException(failure.detail()) != ErrorKind.OTHER)
                .toList();
        tell(mode, certain, "before the load");
        return !certain.isEmpty() || failures.isEmpty();
    }

    /** For readers that could not be tried earlier. They have {@code settle} to start working. */
    public void withRealWrite(String mode, Participants participants, Write write, long settle, BooleanSupplier over) {
        while (!mode.equals(OFF) && !over.getAsBoolean()) {
            boolean last = Time.REAL.now() - write.answered() > settle;
            List<Participants.Failure> failures = participants.tryEach(write);
            if (failures.isEmpty() || last) {
                tell(mode, over.getAsBoolean() ? List.of() : failures, "for the first write");
                stopIfFailed();
                return;
            }
            Time.REAL.pause(PAUSE_MILLIS);
        }
    }

    /** Call as a user starts. Stopping any earlier would hide the plan from elements that are still being prepared. */
    public boolean stopIfFailed() {
        Finding reason = reasonToStop;
        if (reason != null) {
            run.stop(reason);
        }
        return reason != null;
    }

    /** Stop does not interrupt the thread that prepares a run, so it has to look. */
    private static <T> Optional<T> await(Supplier<T> reads, BooleanSupplier giveUp) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread reader = Daemons.named("reader-trial").newThread(() -> {
            var unused = result.completeAsync(reads, Runnable::run);
        });
        reader.start();
        while (!result.isDone() && !giveUp.getAsBoolean()) {
            Time.REAL.pause(LOOK_EVERY_MILLIS);
        }
        Optional<T> answer = result.isDone() ? Optional.of(result.join()) : Optional.empty();
        reader.interrupt();
        return answer;
    }

    private void tell(String mode, List<Participants.Failure> failures, String when) {
        for (Participants.Failure failure : failures) {
            String what = "The participant \"" + failure.participant() + "\" could not be read " + when + ": "
                    + StringUtils.removeEnd(failure.detail(), ".") + ".";
            if (mode.equals(WARN)) {
                System.out.println(what + " The run goes on; tryReaders=true would end it here.");
            } else {
                Finding finding = Finding.inconclusive(
                        "participant-unreadable",
                        what + " The run was stopped. Check its address, query and credentials, or set"
                                + " tryReaders=false if it can only be read later.");
                run.report(finding);
                reasonToStop = finding;
            }
        }
    }
}
