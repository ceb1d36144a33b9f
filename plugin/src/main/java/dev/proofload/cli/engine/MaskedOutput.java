package dev.proofload.cli.engine;

import dev.proofload.settings.Secrets;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.OutputStreamAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.layout.PatternLayout;

/**
 * Masks secrets in whatever JMeter, a plugin or a script prints or logs. Both the console and the log hand over a
 * message at a time, under their own lock.
 */
final class MaskedOutput extends FilterOutputStream {
    private final Secrets secrets;

    private MaskedOutput(OutputStream out, Secrets secrets) {
        super(out);
        this.secrets = secrets;
    }

    /** Call before anything logs. */
    static void install(Secrets secrets, Path log) throws IOException {
        System.setOut(new PrintStream(new MaskedOutput(System.out, secrets), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new MaskedOutput(System.err, secrets), true, StandardCharsets.UTF_8));

        // An interrupted run still logs while the JVM shuts down.
        System.setProperty("log4j2.shutdownHookEnabled", "false");
        System.setProperty("log4j2.disableJmx", "true");
        LoggerContext context = LoggerContext.getContext(false);
        PatternLayout layout = PatternLayout.newBuilder()
                .withPattern("%d %p %c{1.}: %m%n")
                .withCharset(StandardCharsets.UTF_8)
                .build();
        OutputStreamAppender appender = OutputStreamAppender.createAppender(
                layout, null, new MaskedOutput(Files.newOutputStream(log), secrets), "jmeter-log", false, true);
        appender.start();
        LoggerConfig root = context.getConfiguration().getRootLogger();
        root.getAppenders().keySet().stream().toList().forEach(root::removeAppender);
        root.addAppender(appender, null, null);
        root.setLevel(Level.toLevel(System.getProperty("log4j2.level"), Level.INFO));
        context.updateLoggers();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        String masked = secrets.mask(text);
        if (masked.equals(text)) {
            out.write(bytes, offset, length);
        } else {
            out.write(masked.getBytes(StandardCharsets.UTF_8));
        }
    }
}
