package dev.proofload.distributed.controller;

import dev.proofload.concurrent.Daemons;
import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.EngineMessage;
import dev.proofload.distributed.EngineService;
import dev.proofload.distributed.RmiSockets;
import dev.proofload.distributed.Session;
import dev.proofload.distributed.engine.ServerMain;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.rmi.NotBoundException;
import java.rmi.RemoteException;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.jmeter.engine.RemoteJMeterEngine;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A controller's line to one engine. One thread sets the run up there and then collects its messages, and another sends
 * orders, so no caller ever waits for the network. Any failure arrives as an {@link EngineMessage.Ended}.
 */
final class EngineLink {
    private static final int CLOCK_READINGS = 5;

    private final EngineAddress address;
    private final int index;
    private final Job job;
    private final BiConsumer<EngineLink, EngineMessage> inbox;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(Daemons.named("orders"));
    private volatile @Nullable Claimed claimed;
    private volatile long heardAtNanos = System.nanoTime();
    private volatile boolean interrupted;

    private record Claimed(Session session, Session.Folders folders) {}

    EngineLink(EngineAddress address, int index, Job job, BiConsumer<EngineLink, EngineMessage> inbox) {
        this.address = address;
        this.index = index;
        this.job = job;
        this.inbox = inbox;
    }

    void open() {
        Daemons.named("engine").newThread(() -> attempt(this::serve)).start();
    }

    String name() {
        return address.name();
    }

    int index() {
        return index;
    }

    /** Known once any message but {@link EngineMessage.Ended} has come. */
    Session.Folders folders() {
        return Objects.requireNonNull(claimed).folders();
    }

    boolean isSilent() {
        return System.nanoTime() - heardAtNanos > job.engineTimeout().toNanos();
    }

    void sendPlan(int port) {
        sender.execute(() -> attempt(() -> {
            job.configure(
                    RmiSockets.lookUp(address.host(), port, ServerMain.JMETER_ENGINE, RemoteJMeterEngine.class),
                    name(),
                    folders());
            post(new EngineMessage.Go());
        }));
    }

    void send(EngineMessage order) {
        sender.execute(() -> attempt(() -> post(order)));
    }

    void interrupt() {
        interrupted = true;
    }

    private void serve() throws IOException, NotBoundException {
        EngineService engine =
                RmiSockets.lookUp(address.host(), address.port(), EngineService.NAME, EngineService.class);
        String versions = engine.version();
        if (!versions.equals(job.versions())) {
            throw new BadInputException("runs " + versions + ", but this controller runs " + job.versions()
                    + ". Install the same version on all");
        }
        long offset = clockOffset(engine);
        Session session = engine.claim(job.planName(), job.engineTimeout());
        claimed = new Claimed(session, session.folders());
        try {
            for (Path file : job.bundle().files()) {
                ship(session, file);
            }
            session.start(job.assignment(index, offset), job.propertiesFor(folders()));
        } catch (BadInputException refusal) {
            session.interrupt();
            throw refusal;
        }
        relay(session);
    }

    private void relay(Session session) throws IOException {
        for (boolean ended = false; !ended; ) {
            heardAtNanos = System.nanoTime();
            if (interrupted) {
                session.interrupt();
            }
            for (EngineMessage message : session.collect(Session.Party.CONTROLLER)) {
                if (message instanceof EngineMessage.Written file) {
                    fetch(session, file.name());
                }
                inbox.accept(this, message);
                ended |= message instanceof EngineMessage.Ended;
            }
        }
    }

    private void fetch(Session session, String name) throws IOException {
        Path copy = job.folder().ofEngine(index, FilenameUtils.getName(name));
        try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.CREATE_NEW)) {
            long offset = 0;
            for (byte[] piece = session.fetch(name, 0);
                    piece.length > 0 && !interrupted;
                    piece = session.fetch(name, offset)) {
                heardAtNanos = System.nanoTime();
                out.write(piece);
                offset += piece.length;
            }
        }
    }

    /** From the quickest of a few readings, whose error is at most half its round trip. */
    private static long clockOffset(EngineService engine) throws RemoteException {
        long quickest = Long.MAX_VALUE;
        long offset = 0;
        for (int reading = 0; reading < CLOCK_READINGS; reading++) {
            long before = System.currentTimeMillis();
            long theirs = engine.clockMillis();
            long trip = System.currentTimeMillis() - before;
            if (trip < quickest) {
                quickest = trip;
                offset = before + trip / 2 - theirs;
            }
        }
        return offset;
    }

    private void ship(Session session, Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            for (boolean more = true; more && !interrupted; ) {
                byte[] piece = in.readNBytes(Session.PIECE_BYTES);
                heardAtNanos = System.nanoTime();
                session.receive(FileBundle.nameOf(file), piece);
                more = piece.length == Session.PIECE_BYTES;
            }
        }
    }

    private void post(EngineMessage order) throws RemoteException {
        Objects.requireNonNull(claimed).session().post(Session.Party.JMETER, order);
    }

    private void attempt(FailableRunnable<Exception> step) {
        try {
            step.run();
        } catch (Exception e) {
            LoggerFactory.getLogger(EngineLink.class).warn("Engine {} failed", name(), e);
            inbox.accept(this, new EngineMessage.Ended(EngineErrors.describe(e, job), false));
        }
    }
}
