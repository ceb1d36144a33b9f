package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.DriverFields;
import dev.proofload.atomicity.read.ParticipantsFile;
import dev.proofload.grpc.schema.ProtoImports;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.ExistingPath;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.read.ParticipantFields;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The elements that check atomic commits. */
public final class AtomicityCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                                "atomic-commit",
                                ElementKind.ASSERTION,
                                AtomicCommitAssertion.class,
                                AtomicCommitAssertion::new,
                                AssertionFields.FORM)
                        .withShortForm(new ShortForm() {
                            @Override
                            public List<String> variables() {
                                return List.of(Writer.ID_VARIABLE, IdGenerator.VALUE_VARIABLE);
                            }
                        }),
                ElementType.of(
                        "participant", ElementKind.CONFIG, Participant.class, Participant::new, ParticipantFields.FORM),
                ElementType.of(
                        "participant-list",
                        ElementKind.CONFIG,
                        ParticipantList.class,
                        ParticipantList::new,
                        ParticipantList.FORM),
                ElementType.of(
                        "two-phase",
                        ElementKind.CONFIG,
                        TwoPhaseConnection.class,
                        TwoPhaseConnection::new,
                        DriverFields.FORM),
                ElementType.of(
                                "two-phase-step",
                                ElementKind.SAMPLER,
                                TwoPhaseStep.class,
                                TwoPhaseStep::new,
                                TwoPhaseStep.FORM)
                        .withMainField(TwoPhaseStep.ACTION),
                ElementType.of(
                        "two-phase-protocol",
                        ElementKind.ASSERTION,
                        TwoPhaseProtocolAssertion.class,
                        TwoPhaseProtocolAssertion::new,
                        TwoPhaseProtocolAssertion.FORM));
    }

    @Override
    public Optional<FileFinder> fileFinder(String setting) {
        return setting.equals("participants") ? Optional.of(AtomicityCatalog::findParticipants) : Optional.empty();
    }

    private static void findParticipants(Path file, Consumer<Path> needed) {
        needed.accept(file);
        ProtoImports schemas = new ProtoImports(FieldValues.encoding(), needed);
        ParticipantsFile.filesNamedIn(file, FieldValues.encoding())
                .forEach(
                        name -> ExistingPath.find(file.resolveSibling(""), name).ifPresent(schemas::findFrom));
    }
}
