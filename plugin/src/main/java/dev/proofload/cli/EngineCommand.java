package dev.proofload.cli;

import dev.proofload.cli.options.JMeterOptions;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.RmiTls;
import dev.proofload.distributed.engine.EngineHost;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.File;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.rmi.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "engine",
        description = {
            "Makes load for `run --engines`, one run after another, until Ctrl-C.",
            "Whoever can connect to it can run any code as you. Its own -J and -q win over a run's."
        })
final class EngineCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "The port to listen on; by default 1099.")
    int port = Registry.REGISTRY_PORT;

    @Option(
            names = "--address",
            paramLabel = "HOST",
            description =
                    "The address to listen on, at which controllers reach this machine. Any but 127.0.0.1, the default, needs a keystore.")
    String host = EngineAddress.LOCAL;

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "Admits only controllers that have this keystore, over TLS. `proofload keystore` makes one.")
    String keystore = "";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where each run gets a folder; by default proofload-results.")
    Path results = PlanRunner.DEFAULT_RESULTS;

    @Mixin
    JMeterOptions options = new JMeterOptions();

    @Override
    public Integer call() throws InterruptedException {
        EngineAddress address = address();
        // A variable left in this shell must not override every run's parameters.
        Map<String, String> own = options.given(Map.of()).merged(List.of());
        // A run has a working folder of its own.
        own.replaceAll((name, value) -> new File(value).isFile() ? new File(value).getAbsolutePath() : value);
        if (!keystore.isEmpty()) {
            own.put(RmiTls.KEYSTORE, keystore);
        }
        RmiTls.settle(own, Optional.of(address).filter(EngineAddress::needsTls));
        Registry registry =
                EngineHost.listen(new EngineHost.Setup(address, options.launcher(Home.current()), own, results));
        System.out.println("The engine is listening on " + address
                + (RmiTls.of(own).isPresent() ? ", with TLS" : "") + ". Ctrl-C stops it.");
        try {
            Thread.currentThread().join();
        } finally {
            Reference.reachabilityFence(registry);
        }
        return 0;
    }

    private EngineAddress address() {
        if (port < 1 || port > 65_535) {
            throw new BadInputException("--port: found " + port + ", expected a number from 1 to 65535.");
        }
        try {
            EngineAddress address = EngineAddress.of(host, port);
            if (address.host().isAnyLocalAddress()) {
                throw new BadInputException(
                        "found " + host + ", expected the one address at which controllers reach this"
                                + " machine, since RMI tells them where to connect.");
            }
            if (address.host().isLoopbackAddress() && !host.matches("(?i)localhost|[\\d.]+|.*:.*")) {
                throw new BadInputException("found " + host + ", which on this machine means "
                        + address.host().getHostAddress() + ", where no other can reach it. Give its IP address.");
            }
            return address;
        } catch (BadInputException e) {
            throw e.at("--address");
        }
    }
}
