package dev.proofload.distributed.engine;

import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.EngineService;
import dev.proofload.distributed.RmiSockets;
import dev.proofload.fork.Headless;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.EngineRun;
import dev.proofload.jmeter.internals.RunningPlan;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.rmi.NotBoundException;
import java.util.Map;
import org.apache.jmeter.engine.RemoteJMeterEngineImpl;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.util.JMeterUtils;

/**
 * The forked JVM of one run on an engine: {@code ENGINE LOG}, with the properties on standard input. It is JMeter's own
 * remote engine, as {@code jmeter -s} starts it.
 */
public final class ServerMain {
    /** The name under which JMeter's remote engine is bound. */
    public static final String JMETER_ENGINE = "JMeterEngine";

    private static final String PORT = "server.rmi.localport";

    private ServerMain() {}

    public static void main(String[] arguments) {
        Headless.run(Path.of(arguments[1]), given -> serve(EngineAddress.parse(arguments[0]), given));
    }

    private static void serve(EngineAddress engine, Map<String, String> given)
            throws IOException, NotBoundException, InterruptedException, IllegalAccessException {
        RmiSockets.install(engine.host(), given);
        EngineMember member =
                EngineMember.of(RmiSockets.lookUp(engine.host(), engine.port(), EngineService.NAME, EngineService.class)
                        .current());
        CurrentRun.join(member);

        // JMeter's registry and its engine share the port.
        int port = JMeterUtils.getPropDefault(PORT, 0);
        port = port == 0 ? freePort(engine.host()) : port;
        JMeterUtils.setProperty(PORT, String.valueOf(port));
        RemoteJMeterEngineImpl.startServer(port);
        member.awaitPlan(port);

        StandardJMeterEngine.register(new StartBarrier(member));
        // On this thread, since JMeter's own would swallow a failure to start, and nobody would learn of it.
        EngineRun.run(RunningPlan.engine().orElseThrow());
    }

    private static int freePort(InetAddress address) throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, address)) {
            return socket.getLocalPort();
        }
    }
}
