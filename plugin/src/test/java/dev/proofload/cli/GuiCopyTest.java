package dev.proofload.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.plan.PlanFormats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuiCopyTest {
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();

    @Test
    void aCopyGoesUnlessItHoldsEditsAndThoseAreNeverOverwritten(@TempDir Path folder) throws IOException {
        Path plan = Files.writeString(folder.resolve("shop.yaml"), "proofload: 1\nsteps: [get: http://a.test/old]");
        Path copy = folder.resolve("shop.gui.jmx");

        open(plan).close();
        assertThat(copy).doesNotExist();

        try (GuiCopy edited = open(plan)) {
            Files.writeString(edited.path(), Files.readString(copy).replace("/old", "/new"));
        }
        assertThat(console.toString(StandardCharsets.UTF_8))
                .contains("is kept", "proofload convert " + copy + " -o " + plan + " --force");
        assertThatThrownBy(() -> open(plan)).hasMessageContaining("may hold your edits");

        PlanFormats.write(plan, PlanFormats.read(copy));
        open(plan).close();
        assertThat(plan).content().contains("- get: http://a.test/new");
        assertThat(copy).doesNotExist();
    }

    private GuiCopy open(Path plan) {
        return new GuiCopy(plan, new PrintStream(console, true, StandardCharsets.UTF_8));
    }
}
