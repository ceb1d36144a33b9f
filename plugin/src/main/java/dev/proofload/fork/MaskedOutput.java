package dev.proofload.fork;

import dev.proofload.concurrent.Daemons;
import dev.proofload.settings.Secrets;
import java.io.ByteArrayOutputStream;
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
 * Masks secrets in whatever JMeter, a plugin or a script prints or logs. A long message arrives in pieces, which may part
 * a secret, so the start of a line waits for its end or for a flush. Safe for any thread.
 */
final class MaskedOutput extends FilterOutputStream {
    private static final int LONGEST_LINE = 1 << 20;

    private final Secrets secrets;
    private ByteArrayOutputStream line = new ByteArrayOutputStream();

    MaskedOutput(OutputStream out, Secrets secrets) {
        super(out);
        this.secrets = secrets;
    }

    /** Call before anything logs. */
    static void install(Secrets secrets, Path log) throws IOException {
        System.setOut(new PrintStream(new MaskedOutput(System.out, secrets), false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new MaskedOutput(System.err, secrets), false, StandardCharsets.UTF_8));
        Runtime.getRuntime().addShutdownHook(Daemons.named("flush").newThread(() -> {
            System.out.flush();
            System.err.flush();
        }));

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
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        int whole = length;
        while (whole > 0 && bytes[offset + whole - 1] != '\n') {
            whole--;
        }
        line.write(bytes, offset, whole);
        if (whole > 0 || line.size() > LONGEST_LINE) {
            flush();
        }
        line.write(bytes, offset + whole, length - whole);
    }

    @Override
    public synchronized void flush() throws IOException {
        if (line.size() > 0) {
            ByteArrayOutputStream waiting = line;
            line = new ByteArrayOutputStream();
            String text = waiting.toString(StandardCharsets.UTF_8);
            String masked = secrets.mask(text);
            out.write(masked.equals(text) ? waiting.toByteArray() : masked.getBytes(StandardCharsets.UTF_8));
        }
        out.flush();
    }
}
