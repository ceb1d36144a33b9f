package dev.proofload.jmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PlanLoader;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.jmeter.testelement.TestPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanEncodingTest {
    private static final String PLAN = """
            <?xml version="1.0" encoding="UTF-8"?>
            <jmeterTestPlan version="1.2" properties="5.0"><hashTree>
            <TestPlan guiclass="TestPlanGui" testclass="TestPlan" testname="Größe"/><hashTree/>
            </hashTree></jmeterTestPlan>
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aPlanWithAByteOrderMarkLoads(String charset) throws IOException {
        Engine.boot();
        Path plan = Files.write(folder.resolve("a.jmx"), ("\uFEFF" + PLAN).getBytes(charset));
        assertThat(((TestPlan) PlanLoader.load(plan).getArray()[0]).getName()).isEqualTo("Größe");
    }

    @Test
    void aPlanInALocalEncodingIsRefusedWithItsLine() throws IOException {
        Path plan = Files.write(folder.resolve("a.jmx"), PLAN.getBytes("windows-1252"));
        assertThatThrownBy(() -> new PlanFile(plan)).hasMessageContainingAll("a.jmx, line 3", "Save the file as UTF-8");
    }
}
