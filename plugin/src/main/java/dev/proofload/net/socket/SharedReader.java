package dev.proofload.net.socket;

import dev.proofload.concurrent.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.annotations.Nullable;

/** One thread that reads all sockets on which a server may speak unasked. It ends when none is left. */
public final class SharedReader {
    private static final int LINGER_MILLIS = 1000;
    private static @Nullable SharedReader current;

    private final Selector selector = Selector.open();
    private final Queue<Receiver> due = new ConcurrentLinkedQueue<>();
    private final byte[] scratch = new byte[32 << 10];

    /** Called only on the shared thread, so it must not block or throw. */
    public interface Receiver {
        /** Reads without waiting, into a buffer that it must not keep. False when it wants no more. */
        boolean receive(byte[] scratch);
    }

    private SharedReader() throws IOException {}

    /** The receiver is called once at the start, and then whenever bytes arrive or a fault lets them pass. */
    public static synchronized void add(Wire wire, Receiver receiver) throws IOException {
        SharedReader reader = running();
        wire.tcp().register(reader.selector, receiver);
        call(receiver);
    }

    /** Calls it once more, though nothing new has arrived. */
    public static synchronized void call(Receiver receiver) {
        try {
            SharedReader reader = running();
            reader.due.add(receiver);
            reader.selector.wakeup();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SharedReader running() throws IOException {
        if (current == null) {
            SharedReader reader = new SharedReader();
            Daemons.named("sockets").newThread(reader::run).start();
            current = reader;
        }
        return current;
    }

    private static synchronized boolean retire(SharedReader reader) {
        boolean unused = reader.selector.keys().isEmpty() && reader.due.isEmpty();
        if (unused) {
            current = null;
        }
        return unused;
    }

    private void run() {
        try (selector) {
            boolean wasEmpty;
            do {
                wasEmpty = selector.keys().isEmpty();
                selector.select(this::read, LINGER_MILLIS);
                for (int count = due.size(); count > 0; count--) {
                    due.remove().receive(scratch);
                }
            } while (!wasEmpty || !retire(this));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(SelectionKey key) {
        if (!((Receiver) key.attachment()).receive(scratch)) {
            key.cancel();
        }
    }
}
