package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.ParticipantsFile;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.stores.jmeter.DeclaredReaders;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.ParticipantFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.util.JMeterUtils;

/** Participants that come from parameters, so that a plan needs no editing. */
public final class ParticipantList extends ConfigTestElement implements NoConfigMerge, DeclaresParticipants {
    private static final Field<String> READ_URLS = Field.text(
            "readUrls",
            "Read URLs",
            "One for each participant, with commas between them. With {id} it is a look-up, where 404 means absent and"
                    + " a 200 must contain the value; without, a listing.",
            "");
    private static final Field<String> FILE = Field.text(
                    "participants", "Participants file", "A JSON file that declares participants of any kind.", "")
            .editedAs(Field.Editor.FILE);
    private static final Field<String> HEADERS = Field.text(
                    ParticipantFields.HEADERS.key(), "Headers", "Name: value, one a line. Sent to the read URLs.", "")
            .editedAs(Field.Editor.LINES);
    private static final Field<Boolean> COMPLETE = Field.flag(
            ParticipantFields.COMPLETE.key(), "Listings are complete", ParticipantFields.COMPLETE.help(), false);
    private static final Field<Duration> TIMEOUT = ParticipantFields.TIMEOUT.under("");

    private static final List<Field<?>> SHARED = Stream.<Field<?>>concat(
                    Stream.of(COMPLETE, TIMEOUT), TlsFields.ALL.stream())
            .toList();

    static final Form FORM = new Form(
            "Participant List",
            "Declares several participants at once, by their URLs or in a file.",
            Stream.<Field<?>>concat(Stream.of(READ_URLS, FILE, HEADERS), SHARED.stream())
                    .toList());

    private static final long serialVersionUID = 1L;

    @Override
    public List<DeclaredParticipant> declared() {
        Map<String, String> shared = DeclaredReaders.texts(this, SHARED);
        Map<String, String> ofUrls = new HashMap<>(shared);
        ofUrls.put(HEADERS.key(), FieldValues.text(this, HEADERS));
        List<DeclaredParticipant> declared = new ArrayList<>(
                DeclaredParticipant.ofUrls(FieldValues.text(this, READ_URLS), ofUrls, FieldValues.path("")));
        String file = FieldValues.text(this, FILE);
        if (!file.isBlank()) {
            JMeterVariables variables = JMeterContextService.getContext().getVariables();
            declared.addAll(ParticipantsFile.read(
                    FieldValues.path(file),
                    shared,
                    name -> Optional.ofNullable(JMeterUtils.getPropDefault(name, variables.get(name)))));
        }
        return declared;
    }
}
