package dev.proofload.distributed.engine;

import dev.proofload.concurrent.Daemons;
import dev.proofload.distributed.EngineMessage;
import dev.proofload.distributed.Session;
import dev.proofload.process.Child;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.NoSuchObjectException;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The engine's side of a {@link Session}. RMI's threads call it, and a thread of its own ends it. */
final class HostedRun implements Session {
    private static final Duration LONGEST_START = Duration.ofMinutes(2);
    private static final Duration LOOK_EVERY = Duration.ofMillis(50);

    private final EngineHost.Setup setup;
    private final RunFolder folder;
    private final Duration engineTimeout;
    private final ReceivedFiles files;
    private final MessageQueue controller = new MessageQueue();
    private final MessageQueue jmeter = new MessageQueue();
    private final Set<String> written = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Assignment assignment;
    private volatile @Nullable Child child;
    private volatile boolean interrupted;
    private volatile boolean over;
    private boolean ending;

    private HostedRun(EngineHost.Setup setup, RunFolder folder, Duration engineTimeout) {
        this.setup = setup;
        this.folder = folder;
        this.engineTimeout = engineTimeout;
        files = new ReceivedFiles(folder.path().resolve("files"));
    }

    static HostedRun open(EngineHost.Setup setup, RunFolder folder, Duration engineTimeout) throws RemoteException {
        HostedRun run = new HostedRun(setup, folder, engineTimeout);
        UnicastRemoteObject.exportObject(run, setup.address().port());
        System.out.println("A run begins in " + folder.path());
        Daemons.named("session").newThread(run::watch).start();
        return run;
    }

    boolean isOver() {
        return over;
    }

    @Override
    public Folders folders() {
        return new Folders(folder.path().toString(), files.root().toString());
    }

    @Override
    public synchronized void receive(String name, byte[] piece) {
        requireOpen();
        files.append(name, piece);
    }

    @Override
    public synchronized void start(Assignment given, Map<String, String> properties) {
        requireOpen();
        assignment = given;
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(setup.own());
        all.put("proofload.out", folder.path().toString());
        all.put("proofload.terminal", "false");
        all.put("proofload.engineIndex", String.valueOf(given.index()));
        all.put("proofload.engineCount", String.valueOf(given.engines()));
        all.put(FILES, files.root().toString());
        files.folder(given.planFolder());
        jmeter.expectWithin(LONGEST_START);
        child = setup.jmeter()
                .start(
                        ServerMain.class,
                        List.of(setup.address().name(), log().toString()),
                        all,
                        files.folder(given.workingFolder()),
                        files::delete);
    }

    @Override
    public byte[] fetch(String name, long offset) throws IOException {
        Path file = folder.path().resolve(name).normalize();
        if (!written.contains(name) || !folder.path().equals(file.getParent())) {
            throw new BadInputException("has no file \"" + name + "\" to hand over");
        }
        controller.heard();
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            return in.readNBytes(PIECE_BYTES);
        }
    }

    @Override
    public Assignment assignment() {
        return Objects.requireNonNull(assignment);
    }

    @Override
    public void post(Party to, EngineMessage message) {
        if (message instanceof EngineMessage.Written file) {
            written.add(file.name());
        }
        messageQueue(to).post(message);
    }

    @Override
    public List<EngineMessage> collect(Party addressee) {
        return messageQueue(addressee).collect();
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    private void watch() {
        Optional<String> reason = Optional.empty();
        while (reason.isEmpty()) {
            LockSupport.parkNanos(LOOK_EVERY.toNanos());
            reason = reasonToEnd();
        }
        synchronized (this) {
            ending = true;
        }
        if (controller.isSilentFor(engineTimeout)) {
            System.out.println(
                    "The controller has been silent for " + engineTimeout.toSeconds() + " s, so the run is stopped.");
        }
        Optional.ofNullable(child).ifPresent(Child::close);
        files.delete();
        over = true;
        controller.post(new EngineMessage.Ended(reason.get(), interrupted));
        System.out.println("The run has ended. Waiting for the next.");
        retire();
    }

    private Optional<String> reasonToEnd() {
        Child started = child;
        if (interrupted || controller.isSilentFor(engineTimeout)) {
            return Optional.of(
                    "heard nothing from its controller for " + engineTimeout.toSeconds() + " s, and stopped");
        }
        if (started != null && !started.isAlive()) {
            return Optional.of("lost its JMeter, which ended with status " + started.awaitExit() + "; see " + log());
        }
        if (started != null && jmeter.isSilentFor(engineTimeout)) {
            started.kill();
            return Optional.of("lost its JMeter, which froze for " + engineTimeout.toSeconds() + " s; see " + log());
        }
        return Optional.empty();
    }

    /** The controller has until it falls silent to collect the last messages. */
    private void retire() {
        while (!controller.isSilentFor(engineTimeout)) {
            LockSupport.parkNanos(engineTimeout.toNanos());
        }
        try {
            UnicastRemoteObject.unexportObject(this, true);
        } catch (NoSuchObjectException e) {
            throw new IllegalStateException(e);
        }
    }

    private void requireOpen() {
        if (ending) {
            throw new BadInputException("heard nothing from its controller for too long, and gave the run up");
        }
        controller.heard();
    }

    private MessageQueue messageQueue(Party party) {
        return party == Party.CONTROLLER ? controller : jmeter;
    }

    private Path log() {
        return folder.path().resolve("jmeter.log");
    }
}
