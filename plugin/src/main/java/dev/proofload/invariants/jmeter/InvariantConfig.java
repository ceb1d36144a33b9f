package dev.proofload.invariants.jmeter;

import dev.proofload.http.jmeter.HttpDefaults;
import dev.proofload.http.jmeter.ReaderAccess;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.reading.WatchedKeys;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import dev.proofload.stores.jmeter.DeclaredReaders;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.KeyReader;
import dev.proofload.stores.read.ParticipantFields;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One invariant, under the element's name. It holds for the whole plan, wherever it stands. */
public final class InvariantConfig extends DeclaringConfig {
    private static final long serialVersionUID = 1L;

    /** A field that the panel hides for this kind is ignored, whatever an earlier kind left in it. */
    InvariantRule rule() {
        Settings fields = settings();
        InvariantKind kind = fields.get(InvariantFields.KIND);
        boolean counter = kind == InvariantKind.COUNTER;
        if (counter && !hasReader()) {
            throw complaint(
                    "a counter needs a reader for its keys. Give it under \"read\", such as a url and a valuePath.");
        } else if (keys().isEmpty() && hasReader()) {
            throw complaint("its reader needs the keys to read, such as [bolts, nuts] or 1..100.");
        }
        return new InvariantRule(
                name(),
                kind,
                counter ? fields.get(InvariantFields.MIN) : Optional.empty(),
                counter && fields.get(InvariantFields.CONSERVED),
                kind == InvariantKind.REGISTER ? fields.get(InvariantFields.STALE_AFTER) : Duration.ZERO);
    }

    /** Empty when any key will do. */
    Set<String> keys() {
        return settings().get(InvariantFields.KEYS);
    }

    boolean hasReader() {
        return settings().get(InvariantFields.KIND) != InvariantKind.UNIQUE
                && !(StartValues.soFar(this, ParticipantFields.URL.key())
                                + StartValues.soFar(this, ParticipantFields.SCRIPT.key()))
                        .isBlank();
    }

    /** Whether the reader waits for nothing that a set-up step may yet keep. */
    boolean isReaderKnown(HttpDefaults http) {
        return ReaderAccess.isBaseKnown(http)
                && StartValues.areKnown(this, InvariantFields.READER.toArray(Field<?>[]::new));
    }

    /** Sends nothing. Throws {@link BadInputException}. */
    WatchedKeys watch(Run run, HttpDefaults http) {
        Duration settle = settings().get(InvariantFields.SETTLE);
        Duration recovery = settings().get(InvariantFields.RECOVERY);
        InvariantRule rule = rule();
        try {
            return new WatchedKeys(rule, reader(run, http), settle, recovery);
        } catch (BadInputException e) {
            throw e.at("The reader of the invariant \"" + getName() + '"');
        }
    }

    BadInputException complaint(String message) {
        return new BadInputException("The invariant \"" + getName() + "\": " + message);
    }

    private KeyReader reader(Run run, HttpDefaults http) {
        DeclaredParticipant declared = DeclaredReaders.of(this, InvariantFields.READER);
        List<String> keys = List.copyOf(keys());
        if (declared.get(ParticipantFields.TYPE) != ParticipantFields.Type.HTTP) {
            return new KeyReader(declared, keys, run, ServerAccess.NONE);
        }
        ReaderAccess access = new ReaderAccess(run, http);
        return new KeyReader(declared.withUrl(access.whole(declared.get(ParticipantFields.URL))), keys, run, access);
    }

    private String name() {
        try {
            return InvariantRule.checkName(getName().strip());
        } catch (BadInputException e) {
            throw e.at("An invariant's name");
        }
    }
}
