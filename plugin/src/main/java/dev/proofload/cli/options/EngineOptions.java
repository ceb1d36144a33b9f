package dev.proofload.cli.options;

import dev.proofload.cli.run.RunRequest;
import dev.proofload.distributed.RmiTls;
import dev.proofload.distributed.controller.ControllerMain;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of a run on engines. Each stands for a parameter, which is how Maven and {@code -q} give it. */
public final class EngineOptions {
    @Option(
            names = "--engines",
            paramLabel = "HOST:PORT,...",
            description = "Splits the load among these engines, each started with `proofload engine`.")
    List<String> engines = new ArrayList<>();

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "The engines' keystore. Those that are not on 127.0.0.1 need one; by default "
                    + RmiTls.USUAL_FILE + ".")
    String keystore = "";

    @Option(
            names = "--ship",
            paramLabel = "PATH",
            description = "Sends the engines a file or folder that the plan reads without naming it in a field.")
    List<String> ship = new ArrayList<>();

    public RunRequest applyTo(RunRequest request) {
        RunRequest applied =
                engines.isEmpty() ? request : request.with(RemoteStartGuard.ENGINES, String.join(",", engines));
        applied = keystore.isEmpty() ? applied : applied.with(RmiTls.KEYSTORE, keystore);
        return ship.isEmpty() ? applied : applied.with(ControllerMain.SHIP, String.join(",", ship));
    }
}
