package dev.proofload.distributed.engine;

import java.io.File;
import java.io.Serializable;
import java.util.HashMap;
import org.apache.jmeter.engine.RemoteJMeterEngine;
import org.apache.jorphan.collections.HashTree;

/** What {@code jmeter -R} finds on an engine's port. It is not exported, so the caller gets a copy, which advises it. */
final class RemoteStartRefusal implements RemoteJMeterEngine, Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public void rconfigure(HashTree tree, String engine, File base, String script) {
        throw new IllegalStateException(
                engine + " is a Proofload engine, which jmeter -R and Remote Start cannot drive."
                        + " Use \"proofload run PLAN --engines " + engine + "\".");
    }

    @Override
    public void rrunTest() {}

    @Override
    public void rstopTest(boolean now) {}

    @Override
    public void rreset() {}

    @Override
    @SuppressWarnings("NonApiType") // As JMeter declares it.
    public void rsetProperties(HashMap<String, String> properties) {}

    @Override
    public void rexit() {}
}
