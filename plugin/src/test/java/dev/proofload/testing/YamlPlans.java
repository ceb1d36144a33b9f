package dev.proofload.testing;

import dev.proofload.plan.PlanLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.services.FileServer;

/** Runs YAML plans that a test spells out. */
public final class YamlPlans {
    private YamlPlans() {}

    /** A smoke run of one user's one loop, unless the properties say otherwise. The plan needs no first line. */
    public static Engine.Outcome run(Path folder, String plan, String... properties) throws Exception {
        return run(folder, plan, engine -> {}, properties);
    }

    public static Engine.Outcome run(
            Path folder, String plan, Consumer<StandardJMeterEngine> meanwhile, String... properties) throws Exception {
        Engine.boot();
        Path file = Files.writeString(folder.resolve("plan.yaml"), "proofload: 1\n" + plan);
        FileServer.getFileServer().setBaseForScript(file.toFile());
        String[] usual = {"proofload.smoke=true", "threadCount=1", "loops=1", "rampUpPeriod=0"};
        return Engine.run(PlanLoader.load(file), meanwhile, ArrayUtils.addAll(usual, properties));
    }
}
