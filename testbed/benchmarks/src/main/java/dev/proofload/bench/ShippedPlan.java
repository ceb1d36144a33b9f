package dev.proofload.bench;

import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.io.File;
import java.io.IOException;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.services.FileServer;
import org.apache.jorphan.collections.HashTree;

/** A shipped plan, ready for one run in this JVM. */
public final class ShippedPlan {
    private ShippedPlan() {}

    /** With these elements added under its Test Plan. */
    public static HashTree load(String name, Object... elements) throws IOException {
        Engine.boot();
        File file = Product.plan(name).toFile();
        FileServer.getFileServer().setBaseForScript(file);
        HashTree plan = JMeter.convertSubTree(SaveService.loadTree(file), true);
        plan.getTree(plan.getArray()[0]).add(elements);
        return plan;
    }
}
