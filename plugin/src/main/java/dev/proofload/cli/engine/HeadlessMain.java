package dev.proofload.cli.engine;

import dev.proofload.jmeter.plan.PlanEdits;
import dev.proofload.jmeter.plan.PlanFile;
import dev.proofload.jmeter.plan.PlanLoader;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Properties;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.NewDriver;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;

/**
 * The forked JVM of a run: {@code PLAN LOG}, with the properties on standard input. It does what {@code jmeter -n}
 * does, but can add the verdict listener to the loaded plan, and logs no property's value.
 */
public final class HeadlessMain {
    private HeadlessMain() {}

    public static void main(String[] arguments) {
        // JMeter and plugins leave threads behind, so every way out is an exit.
        try {
            run(Path.of(arguments[0]), Path.of(arguments[1]));
            System.exit(0);
        } catch (BadInputException e) {
            System.err.println(e.getMessage());
            System.exit(Verdict.BAD_INPUT_STATUS);
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
            System.exit(1);
        }
    }

    private static void run(Path plan, Path log) throws IOException, ReflectiveOperationException {
        Properties given = Handover.receive();
        Secrets secrets = new Secrets();
        given.stringPropertyNames().stream()
                .filter(Secrets::isSecretName)
                .forEach(name -> secrets.add(given.getProperty(name)));
        MaskedOutput.install(secrets, log);
        startJMeter(given);

        HashTree tree = PlanLoader.load(plan);
        PlanEdits.ensureVerdictListener(tree);
        if (Boolean.parseBoolean(given.getProperty("proofload.smoke"))) {
            PlanEdits.shrinkForSmoke(tree, new PlanFile(plan), given);
        }
        StandardJMeterEngine engine = new StandardJMeterEngine();
        engine.configure(tree);
        engine.run();
    }

    private static void startJMeter(Properties given) throws ReflectiveOperationException {
        System.setProperty("java.awt.headless", "true");
        System.setProperty(JMeter.JMETER_NON_GUI, "true");
        // Jars that a plan adds to the class path go into the launcher's class loader, which has no getter.
        Thread.currentThread()
                .setContextClassLoader((ClassLoader) FieldUtils.readStaticField(NewDriver.class, "loader", true));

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
