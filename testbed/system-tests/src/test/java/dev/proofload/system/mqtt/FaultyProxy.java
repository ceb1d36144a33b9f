package dev.proofload.system.mqtt;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;

/** Passes MQTT through to a broker, and tampers with the messages that the broker delivers, by their number from 1. */
final class FaultyProxy implements AutoCloseable {
    private static final int CONNACK = 2;
    private static final int PUBLISH = 3;
    private static final int PUBACK = 4;
    private static final int PUBREC = 5;
    private static final int SUBACK = 9;
    private static final int UNSUBSCRIBE = 10;
    private static final byte NOT_AUTHORIZED = (byte) 0x87;
    private static final byte FAILURE = (byte) 0x80;
    /** Set in a copy's packet identifier, so that it is a new message to the client and its answer can be held back. */
    private static final int COPY = 0x80;

    enum Fault {
        DROP,
        REPEAT,
        /** Sent after the next one. */
        REORDER,
        DELAY
    }

    static final long DELAY_MILLIS = 1000;

    final AtomicInteger published = new AtomicInteger();
    final AtomicInteger unsubscribed = new AtomicInteger();
    volatile boolean refusesSubscriptions;
    volatile boolean withholdsPubacks;

    /** MQTT 5 properties, encoded, to add to each CONNACK. */
    volatile byte[] announces = {};

    /** While more clients than this are connected, every third message is dropped. */
    volatile int lossyAbove = Integer.MAX_VALUE;

    final AtomicInteger dropped = new AtomicInteger();
    private final AtomicInteger connected = new AtomicInteger();

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger delivered = new AtomicInteger();
    private final Map<Integer, Fault> faults;

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    /** A whole packet, and where its fixed header ends. */
    private record Packet(byte[] bytes, int body) {
        int type() {
            return (bytes[0] & 0xff) >> 4;
        }
    }

    FaultyProxy(int brokerPort, Map<Integer, Fault> faults) throws IOException {
        this.faults = faults;
        inBackground(() -> {
            while (!server.isClosed()) {
                Socket client = server.accept();
                Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort);
                client.setTcpNoDelay(true);
                broker.setTcpNoDelay(true);
                sockets.addAll(List.of(client, broker));
                connected.incrementAndGet();
                inBackground(() -> {
                    try (broker) {
                        toBroker(client, broker);
                    } finally {
                        connected.decrementAndGet();
                    }
                });
                inBackground(() -> toClient(broker, client));
            }
        });
    }

    String url() {
        return "tcp://127.0.0.1:" + server.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void toBroker(Socket client, Socket broker) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        while (true) {
            Packet packet = read(in);
            published.addAndGet(packet.type() == PUBLISH ? 1 : 0);
            unsubscribed.addAndGet(packet.type() == UNSUBSCRIBE ? 1 : 0);
            boolean answersCopy =
                    (packet.type() == PUBACK || packet.type() == PUBREC) && (packet.bytes[packet.body] & COPY) != 0;
            if (!answersCopy) {
                broker.getOutputStream().write(packet.bytes);
            }
        }
    }

    private void toClient(Socket broker, Socket client) throws IOException, InterruptedException {
        DataInputStream in = new DataInputStream(broker.getInputStream());
        try (OutputStream out = client.getOutputStream()) {
            byte[] held = {};
            while (true) {
                Packet packet = announcing(read(in));
                if (packet.type() == PUBACK && withholdsPubacks) {
                    continue;
                }
                if (packet.type() == SUBACK && refusesSubscriptions) {
                    boolean version5 = packet.bytes.length - packet.body > 3;
                    packet.bytes[packet.bytes.length - 1] = version5 ? NOT_AUTHORIZED : FAILURE;
                }
                Fault fault = packet.type() == PUBLISH ? nextFault() : null;
                if (fault == Fault.DELAY) {
                    Thread.sleep(DELAY_MILLIS);
                }
                if (fault == Fault.REORDER) {
                    held = packet.bytes;
                } else if (fault != Fault.DROP) {
                    out.write(packet.bytes);
                    out.write(fault == Fault.REPEAT ? copyOf(packet) : new byte[0]);
                    if (packet.type() == PUBLISH) {
                        out.write(held);
                        held = new byte[0];
                    }
                }
            }
        }
    }

    private Fault nextFault() {
        int number = delivered.incrementAndGet();
        Fault fault = connected.get() > lossyAbove && number % 3 == 0 ? Fault.DROP : faults.get(number);
        dropped.addAndGet(fault == Fault.DROP ? 1 : 0);
        return fault;
    }

    /** A CONNACK is short, so the lengths of the packet and of its properties take one byte each. */
    private Packet announcing(Packet packet) {
        if (packet.type() != CONNACK || announces.length == 0) {
            return packet;
        }
        byte[] bytes = ArrayUtils.addAll(packet.bytes, announces);
        bytes[1] += (byte) announces.length;
        bytes[packet.body + 2] += (byte) announces.length;
        return new Packet(bytes, packet.body);
    }

    private static byte[] copyOf(Packet packet) {
        byte[] copy = packet.bytes.clone();
        if ((copy[0] & 0b110) != 0) {
            copy[packet.body + 2 + ByteBuffer.wrap(copy).getShort(packet.body)] |= (byte) COPY;
        }
        return copy;
    }

    private static Packet read(DataInputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(in.readUnsignedByte());
        int length = 0;
        int digit;
        do {
            digit = in.readUnsignedByte();
            length |= (digit & 0x7f) << (7 * (bytes.size() - 1));
            bytes.write(digit);
        } while (digit > 0x7f);
        int body = bytes.size();
        bytes.write(in.readNBytes(length));
        return new Packet(bytes.toByteArray(), body);
    }

    private static void inBackground(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
