package dev.proofload.fork;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Properties;

/** Passes properties to a forked JMeter over its standard input, so that no secret is in a command line or a file. */
final class PropertyPipe {
    private static final int INTERRUPTED_STATUS = 130;

    private PropertyPipe() {}

    /** Leaves the stream open: its end tells the child to stop. */
    static void send(Properties properties, OutputStream childInput) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        properties.store(bytes, null);
        DataOutputStream out = new DataOutputStream(childInput);
        out.writeInt(bytes.size());
        bytes.writeTo(out);
        out.flush();
    }

    /** Reads the properties. From then on this JVM shuts down, as on Ctrl-C, when the parent asks for it or dies. */
    static Properties receive() throws IOException {
        DataInputStream in = new DataInputStream(System.in);
        Properties properties = new Properties();
        properties.load(new ByteArrayInputStream(in.readNBytes(in.readInt())));
        Thread watcher = new Thread(PropertyPipe::exitAtEndOfInput, "proofload-watch-parent");
        watcher.setDaemon(true);
        watcher.start();
        return properties;
    }

    private static void exitAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Lost the proofload command that started this JMeter: " + e.getMessage());
        }
        System.exit(INTERRUPTED_STATUS);
    }
}
