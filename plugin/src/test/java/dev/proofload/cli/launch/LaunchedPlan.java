package dev.proofload.cli.launch;

import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.util.JMeterUtils;

/** A saved plan of JMeter's own elements with no verdict, run in process as {@code jmeter -n} would start it. */
final class LaunchedPlan {
    private LaunchedPlan() {}

    /** Four users run the sampler, whose label is the parameter label_text, {@code rounds} times. */
    static Path write(Path file, String furtherElements) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, """
                <jmeterTestPlan version='1.2' properties='5.0'><hashTree>
                <TestPlan guiclass='TestPlanGui' testclass='TestPlan' testname='Plan'/><hashTree>
                <ThreadGroup guiclass='ThreadGroupGui' testclass='ThreadGroup' testname='Users'>
                  <stringProp name='ThreadGroup.num_threads'>4</stringProp>
                  <elementProp name='ThreadGroup.main_controller' elementType='LoopController'>
                    <stringProp name='LoopController.loops'>${__P(rounds,1)}</stringProp>
                    <boolProp name='LoopController.continue_forever'>false</boolProp>
                  </elementProp>
                </ThreadGroup><hashTree>
                <DebugSampler guiclass='TestBeanGUI' testclass='DebugSampler' testname='${__P(label_text,Step)}'/><hashTree/>
                %s
                </hashTree></hashTree></hashTree></jmeterTestPlan>""".formatted(furtherElements));
    }

    static Engine.Outcome run(Path plan, Map<String, String> environment, Map<String, String> properties)
            throws Exception {
        Engine.boot();
        Properties live = JMeterUtils.getJMeterProperties();
        Map<Object, Object> before = new HashMap<>(live);
        try {
            live.remove("proofload.addVerdict");
            live.putAll(properties);
            FileServer.getFileServer().setBaseForScript(plan.toFile());
            Launch.beforeRun(environment);
            String out = live.getProperty("proofload.out");
            return out == null ? Engine.run(plan) : Engine.run(plan, "proofload.out=" + out);
        } finally {
            live.clear();
            live.putAll(before);
        }
    }
}
