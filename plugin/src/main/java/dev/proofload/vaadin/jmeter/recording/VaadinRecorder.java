package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.har.Recording;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.steps.Journey;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.gui.GuiPackage;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.testelement.TestStateListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Goes under JMeter's HTTP(S) Test Script Recorder, collects what passes through it, and converts that when it is
 * stopped. The proxy's threads deliver results one at a time; Swing's thread starts and stops.
 */
public final class VaadinRecorder extends AbstractTestElement
        implements SampleListener, TestStateListener, NoThreadClone {
    static final Field<List<String>> UNIQUE = Field.of(
                    "unique",
                    "Make unique",
                    "Texts that you will type, one a line. Each user and loop adds letters of its own to them, and so works on its own record.",
                    "",
                    text -> text.lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty())
                            .toList())
            .editedAs(Field.Editor.LINES);
    static final Field<String> PLAN_FILE = Field.text(
                    "planFile",
                    "Also save as",
                    "A new .jmx that gets the recording as a plan of its own. Blank saves none.",
                    "")
            .editedAs(Field.Editor.FILE);
    static final Form FORM = Form.of(
            "Vaadin Recorder",
            "Put it under an HTTP(S) Test Script Recorder that excludes every URL. Start that, use the app in a private browser"
                    + " window through the proxy, and stop it: what you did is added to this plan as Vaadin Steps.",
            UNIQUE,
            PLAN_FILE);

    private static final long serialVersionUID = 1L;
    /** The thread group's name under which the proxy delivers. */
    private static final String FROM_PROXY = "WorkBench";

    private transient @Nullable Recording recording;
    private transient int requests;

    @Override
    public synchronized void testStarted() {
        requests = 0;
    }

    @Override
    public synchronized void sampleOccurred(SampleEvent event) {
        if (FROM_PROXY.equals(event.getThreadGroup())
                && event.getResult() instanceof HTTPSampleResult result
                && result.getURL() != null) {
            if (recording == null) {
                recording = new Recording("The recording");
            }
            ProxyResults.add(recording, ++requests, result);
        }
    }

    /** A test run ends here too, but on the engine's thread and with nothing recorded. */
    @Override
    public void testEnded() {
        Recording taken = take();
        if (taken == null) {
            if (SwingUtilities.isEventDispatchThread()) {
                tell(
                        List.of(
                                "No request came through the proxy. Browsers bypass it for localhost unless they are told not to."));
            }
            return;
        }
        try (taken) {
            Journey journey = Converter.convert(taken, "Recording", FieldValues.read(this, UNIQUE));
            RecordedPlan plan = new RecordedPlan(List.of(journey), List.of());
            if (GuiPackage.getInstance() != null) {
                OpenPlan.add(GuiPackage.getInstance().getTreeModel(), plan.tree(journey.name()));
                plan.saveUploads(FieldValues.path(""));
            }
            tell(Stream.concat(Stream.of("Recorded " + journey.size() + "."), journey.remarks().stream())
                    .toList());
            save(plan);
        } catch (BadInputException e) {
            tell(List.of(String.valueOf(e.getMessage())));
        }
    }

    private synchronized @Nullable Recording take() {
        Recording taken = recording;
        recording = null;
        return taken;
    }

    private void save(RecordedPlan plan) {
        String name = FieldValues.read(this, PLAN_FILE);
        if (!name.isBlank() && Files.exists(FieldValues.path(name))) {
            throw new BadInputException(
                    FieldValues.place(this, PLAN_FILE) + ": " + name + " exists, and is left as it is.");
        }
        if (!name.isBlank()) {
            plan.save(FieldValues.path(name));
        }
    }

    private static void tell(List<String> lines) {
        lines.forEach(LoggerFactory.getLogger(VaadinRecorder.class)::info);
        GuiPackage gui = GuiPackage.getInstance();
        if (gui != null) {
            JTextArea text = new JTextArea(String.join("\n\n", lines), Math.min(20, 3 * lines.size()), 70);
            text.setEditable(false);
            text.setLineWrap(true);
            text.setWrapStyleWord(true);
            SwingUtilities.invokeLater(() -> JOptionPane.showMessageDialog(
                    gui.getMainFrame(), new JScrollPane(text), FORM.title(), JOptionPane.INFORMATION_MESSAGE));
        }
    }

    @Override
    public void testStarted(String host) {}

    @Override
    public void testEnded(String host) {}

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
