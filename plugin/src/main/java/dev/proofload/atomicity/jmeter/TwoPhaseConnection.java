package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.Coordinator;
import dev.proofload.atomicity.protocol.DrivenParticipant;
import dev.proofload.atomicity.protocol.DriverFields;
import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.jmeter.DeclaredReaders;
import dev.proofload.stores.read.DeclaredParticipant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The participant that the steps in its scope drive. Each user's copy holds that user's {@link Coordinator}. */
public final class TwoPhaseConnection extends FormConfig {
    private static final long serialVersionUID = 1L;

    private final transient PerUser<Coordinator> coordinator = perUser(this::newCoordinator, Coordinator::close);
    private transient @Nullable DrivenParticipant target;

    @Override
    public Form form() {
        return DriverFields.FORM;
    }

    @Override
    public void check(Run run) {
        if (StartValues.areKnown(this, DriverFields.FORM.fields().toArray(Field<?>[]::new))) {
            try (DrivenParticipant checked =
                    open(run, RunningPlan.current().inScopeOf(this, DeclaresParticipants.class))) {
                if (!run.isRefused() && !Scope.hasSetUpGroup()) {
                    checked.tryReader(declared(), ReaderTrial.of(run), Scope::isStopped);
                }
            }
        }
    }

    DrivenParticipant target() {
        if (target == null) {
            Run run = CurrentRun.current();
            List<DeclaresParticipants> readers = InScope.all(DeclaresParticipants.class);
            target = run.resource(DrivenParticipant.class, declared().toString(), () -> open(run, readers));
        }
        return target;
    }

    Coordinator coordinator() {
        return coordinator.get();
    }

    private Coordinator newCoordinator() {
        Run run = CurrentRun.current();
        String grpc = fields().get(DriverFields.GRPC_TARGET).strip();
        run.recorder().target(grpc.isEmpty() ? fields().get(DriverFields.JDBC_URL) : "grpc://" + grpc);
        IdGenerator idGenerator = run.resource(IdGenerator.class, "", () -> new IdGenerator(run.share()));
        IdGenerator.Format ids = fields().get(DriverFields.ID_FORMAT);
        IdGenerator.Format values = fields().get(DriverFields.VALUE_FORMAT);
        return new Coordinator(
                target().newDriver(),
                () -> idGenerator.next(ids),
                () -> idGenerator.next(values),
                UserNumber.amongAll(run) + 1);
    }

    @Override
    public void threadStarted() {
        Scope.stopIfUnreadable();
    }

    private DeclaredParticipant declared() {
        return DeclaredReaders.of(this, DriverFields.FORM.fields());
    }

    private DrivenParticipant open(Run run, List<DeclaresParticipants> readers) {
        try {
            return new DrivenParticipant(
                    declared(),
                    readers.stream()
                            .flatMap(element -> element.declared().stream())
                            .toList(),
                    run);
        } catch (BadInputException e) {
            throw e.at('"' + getName() + '"');
        }
    }
}
