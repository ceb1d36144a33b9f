package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.Mint;
import dev.proofload.atomicity.protocol.Coordinator;
import dev.proofload.atomicity.protocol.DriverFields;
import dev.proofload.atomicity.protocol.Target;
import dev.proofload.atomicity.read.Declared;
import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.StartValues;
import dev.proofload.jmeter.UserNumber;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import java.util.List;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** The participant that the steps in its scope drive. Each user's copy holds that user's {@link Coordinator}. */
public final class TwoPhaseConnection extends ConfigTestElement implements RunElement, NoConfigMerge, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Coordinator coordinator;
    private transient @Nullable Target target;

    @Override
    public void prepare(Run run) {
        if (StartValues.areKnown(this, DriverFields.FORM.fields().toArray(Field<?>[]::new))) {
            try (Target checked = open(run, RunningPlan.current().inScopeOf(this, DeclaresParticipants.class))) {
                if (!run.isRefused() && !Scope.hasSetUpGroup()) {
                    checked.tryReader(declared(), ReaderTrial.of(run), Scope::isStopped);
                }
            }
        }
    }

    Target target() {
        if (target == null) {
            Run run = RunBinding.current();
            List<DeclaresParticipants> readers = Scope.configs(DeclaresParticipants.class);
            target = run.resource(Target.class, declared().toString(), () -> open(run, readers));
        }
        return target;
    }

    Coordinator coordinator() {
        if (coordinator == null) {
            Run run = RunBinding.current();
            Mint mint = run.resource(Mint.class, "", () -> new Mint(run.share()));
            Mint.Format ids = FieldValues.read(this, DriverFields.ID_FORMAT);
            Mint.Format values = FieldValues.read(this, DriverFields.VALUE_FORMAT);
            coordinator = new Coordinator(
                    target().newDriver(), () -> mint.next(ids), () -> mint.next(values), UserNumber.amongAll(run) + 1);
        }
        return coordinator;
    }

    @Override
    public void threadStarted() {
        Scope.stopIfUnreadable();
    }

    @Override
    public void threadFinished() {
        if (coordinator != null) {
            coordinator.close();
        }
    }

    private Declared declared() {
        return new Declared(getName(), Participant.texts(this, DriverFields.FORM.fields()), FieldValues.path(""));
    }

    private Target open(Run run, List<DeclaresParticipants> readers) {
        try {
            return new Target(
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
