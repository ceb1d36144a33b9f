package dev.proofload.fork;

import com.thoughtworks.xstream.core.JVM;
import dev.proofload.concurrent.Daemons;
import dev.proofload.jmeter.binding.RunSecrets;
import dev.proofload.jmeter.internals.PrivateField;
import dev.proofload.plan.DebugRun;
import dev.proofload.plan.PlanEdits;
import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PlanLoader;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;

/** The life of a forked JMeter without a GUI. It starts as {@code jmeter -n} does, but logs no property's value. */
public final class Headless {
    private Headless() {}

    /** Starts JMeter with the properties on standard input, hands those to the work, and exits. */
    public static void run(Path log, FailableConsumer<Map<String, String>, Exception> work) {
        // JMeter and plugins leave threads behind, so every way out is an exit.
        try {
            work.accept(boot(log));
            System.exit(0);
        } catch (BadInputException e) {
            System.err.println(e.getMessage());
            System.exit(Verdict.BAD_INPUT_STATUS);
        } catch (Exception | Error e) {
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
            System.exit(1);
        }
    }

    /** The plan as it is run: with a verdict listener, and cut down if this is a smoke run. */
    public static HashTree load(Path plan, Map<String, String> given) {
        HashTree tree = PlanLoader.load(plan);
        PlanEdits.ensureVerdictListener(tree);
        if (Boolean.parseBoolean(given.get("proofload.smoke"))) {
            PlanEdits.shrinkForSmoke(tree, new PlanFile(plan), given);
        }
        if (Boolean.parseBoolean(given.get(DebugRun.PROPERTY))) {
            DebugRun.apply(tree);
        }
        return tree;
    }

    private static Map<String, String> boot(Path log) throws IOException {
        // As it loads, this class of the plan's reader goes through all names of time zones, which need not wait for
        // the log.
        Daemons.named("preload").newThread(JVM::canParseUTCDateFormat).start();
        Properties handed = PropertyPipe.receive();
        Map<String, String> given = new HashMap<>();
        handed.stringPropertyNames().forEach(name -> given.put(name, handed.getProperty(name)));
        Secrets secrets = new Secrets();
        given.forEach(secrets::add);
        MaskedOutput.install(secrets, log);
        RunSecrets.shareWith(secrets);
        startJMeter(handed);
        return given;
    }

    private static void startJMeter(Properties given) {
        System.setProperty("java.awt.headless", "true");
        System.setProperty(JMeter.JMETER_NON_GUI, "true");
        // Jars that a plan adds to the class path go into the launcher's class loader, which has no getter.
        Thread.currentThread().setContextClassLoader(PrivateField.LAUNCHER_LOADER.require(null, ClassLoader.class));

        JMeterInstall install = new JMeterInstall(Path.of(System.getProperty("jmeter.home")));
        JMeterUtils.setJMeterHome(install.root().toString());
        JMeterUtils.loadJMeterProperties(
                install.root().resolve("bin/jmeter.properties").toString());
        Properties properties = JMeterUtils.getJMeterProperties();
        install.loadNamedBy("user.properties", properties, properties);
        install.loadNamedBy("system.properties", properties, System.getProperties());
        properties.putAll(given);
        JMeterUtils.initLocale();

        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        properties.setProperty("jmeter.version", JMeterUtils.getJMeterVersion());
        properties.setProperty("START.MS", String.valueOf(now.toInstant().toEpochMilli()));
        properties.setProperty("START.YMD", now.format(DateTimeFormatter.ofPattern("yyyyMMdd", Locale.ROOT)));
        properties.setProperty("START.HMS", now.format(DateTimeFormatter.ofPattern("HHmmss", Locale.ROOT)));
    }
}
