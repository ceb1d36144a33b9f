package dev.proofload.fork;

import dev.proofload.jmeter.binding.EngineRun;
import java.nio.file.Path;
import org.apache.jmeter.engine.StandardJMeterEngine;

/** The forked JVM of a run on this machine: {@code PLAN LOG}, with the properties on standard input. */
public final class HeadlessMain {
    private HeadlessMain() {}

    public static void main(String[] arguments) {
        Headless.run(Path.of(arguments[1]), given -> {
            StandardJMeterEngine engine = new StandardJMeterEngine();
            engine.configure(Headless.load(Path.of(arguments[0]), given));
            EngineRun.run(engine);
        });
    }
}
