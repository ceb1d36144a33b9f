package dev.proofload.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The zip, unpacked once where a name has spaces and accents. */
final class Unzipped {
    static final Path HOME = unzip();

    private Unzipped() {}

    /** Its command, for a user who has Java, a shell's basics, and a locale that was never installed. */
    static Command proofload(String... arguments) throws IOException {
        Path path = Product.scratch("path");
        for (String program : List.of("sh", "dirname", "readlink", "locale")) {
            Files.createSymbolicLink(path.resolve(program), Path.of(Programs.need(program)));
        }
        return new Command(HOME.resolve("bin/proofload").toString())
                .with(arguments)
                .env("PATH", path.toString())
                .env("HOME", path.toString())
                .env("LC_ALL", "xx_XX.UTF-8")
                .in(Product.scratch("Résultats d'été"));
    }

    private static Path unzip() {
        List<Path> zips = Home.filesIn(Product.HOME.root().getParent(), ".zip");
        assertThat(zips).singleElement().asString().matches(".*/proofload-\\d[\\w.-]*\\.zip");
        Path folder = Product.scratch("Logiciels für Jörg");
        new Command(Programs.need("unzip"), "-q", zips.get(0).toString())
                .in(folder)
                .run()
                .assertExit(0);
        assertThat(Home.filesIn(folder, "")).hasSize(1);
        return Home.filesIn(folder, "").get(0);
    }
}
