package dev.proofload.distributed.engine;

import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.EngineService;
import dev.proofload.distributed.RmiSockets;
import dev.proofload.distributed.Session;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.UnicastRemoteObject;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds an engine's port, and serves one run at a time. Each run gets a JMeter of its own, because JMeter reads many
 * properties once per JVM, and so that no run inherits another's secrets or damage. RMI's threads call it.
 */
public final class EngineHost implements EngineService {
    /** How the engine was started. Its own parameters win over a controller's. */
    public record Setup(EngineAddress address, JMeterLauncher jmeter, Map<String, String> own, Path results) {}

    private final Setup setup;
    private final String version;
    private @Nullable HostedRun latest;

    private EngineHost(Setup setup) {
        this.setup = setup;
        version = setup.jmeter().install().versions();
    }

    /** Returns once it listens. It serves for as long as the registry is referred to. */
    public static Registry listen(Setup setup) {
        EngineAddress address = setup.address();
        try {
            RmiSockets.install(address.host(), setup.own());
            Registry registry = LocateRegistry.createRegistry(address.port());
            EngineHost host = new EngineHost(setup);
            UnicastRemoteObject.exportObject(host, address.port());
            registry.rebind(NAME, host);
            registry.rebind(ServerMain.JMETER_ENGINE, new RemoteStartRefusal());
            return registry;
        } catch (IOException e) {
            throw new BadInputException(
                    "Cannot listen on " + address + " ("
                            + ExceptionUtils.getRootCause(e).getMessage()
                            + "). Choose a free --port, and an --address of this machine.",
                    e);
        }
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public long clockMillis() {
        return System.currentTimeMillis();
    }

    @Override
    public synchronized Session claim(String plan, Duration engineTimeout) throws RemoteException {
        if (latest != null && !latest.isOver()) {
            throw new BadInputException("is busy with another run. Wait for its end, or use another engine");
        }
        RunFolder folder;
        try {
            folder = RunFolder.createUnder(setup.results(), plan);
        } catch (IOException e) {
            throw new BadInputException("cannot write into " + setup.results().toAbsolutePath() + " (" + e
                    + "). Start it with another --out");
        }
        latest = HostedRun.open(setup, folder, engineTimeout);
        return latest;
    }

    @Override
    public synchronized Session current() {
        return Objects.requireNonNull(latest);
    }
}
