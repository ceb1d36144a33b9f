package dev.proofload.cli.run;

import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.RmiSockets;
import dev.proofload.distributed.RmiTls;
import dev.proofload.distributed.controller.ControllerMain;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.settings.BadInputException;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Checks what a run on engines was given, before anything starts. */
final class EngineSettings {
    private EngineSettings() {}

    /** Adds the keystore to the parameters, where the usual one is meant. */
    static void check(Map<String, String> given, boolean usesDemo) {
        if (!given.containsKey(RemoteStartGuard.ENGINES)) {
            return;
        }
        List<EngineAddress> engines;
        try {
            engines = EngineAddress.parseAll(given.get(RemoteStartGuard.ENGINES));
        } catch (BadInputException e) {
            throw e.at("--engines");
        }
        try {
            RmiSockets.engineTimeout(given);
        } catch (BadInputException e) {
            throw e.at("Parameter " + RmiSockets.ENGINE_TIMEOUT.parameter());
        }
        for (EngineAddress engine : engines) {
            if (usesDemo && !engine.host().isLoopbackAddress()) {
                throw new BadInputException("The engine " + engine + " could not reach the demo, which listens on this"
                        + " machine's loopback. Give the address of a target.");
            }
        }
        for (String path : StringUtils.split(given.getOrDefault(ControllerMain.SHIP, ""), ',')) {
            if (!new File(path).exists()) {
                throw new BadInputException(
                        "--ship: there is no file or folder " + new File(path).getAbsolutePath() + ".");
            }
        }
        RmiTls.settle(given, engines.stream().filter(EngineAddress::needsTls).findFirst());
    }
}
