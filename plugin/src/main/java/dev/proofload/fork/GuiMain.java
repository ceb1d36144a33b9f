package dev.proofload.fork;

import java.io.IOException;
import java.util.Properties;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jmeter.NewDriver;
import org.apache.jmeter.util.JMeterUtils;

/** The forked JVM of the GUI: JMeter's own arguments, with the properties on standard input. */
public final class GuiMain {
    private GuiMain() {}

    public static void main(String[] arguments) throws IOException {
        Properties given = PropertyPipe.receive();
        // JMeter logs the value of each -J. It also falls back on system properties, which serve while it starts.
        System.getProperties().putAll(given);
        String searchPaths = given.getProperty("search_paths", "");
        NewDriver.main(searchPaths.isEmpty() ? arguments : ArrayUtils.add(arguments, "-Jsearch_paths=" + searchPaths));
        JMeterUtils.getJMeterProperties().putAll(given);
    }
}
