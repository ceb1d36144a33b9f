package dev.proofload.system.packaging;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A Maven repository in which a copy of this checkout was installed once. It shares everybody else's artifacts with the
 * user's own repository, and neither reads nor changes a Proofload that is installed there.
 */
final class LocalRepository {
    private static final Path FOLDER = Uncheck.get(LocalRepository::install);

    private LocalRepository() {}

    static Command mvn(Path project, String... arguments) {
        return mvn(FOLDER, project).with(arguments);
    }

    private static Command mvn(Path repository, Path project) {
        return new Command(Programs.need("mvn"), "-B", "-Dmaven.repo.local=" + repository)
                .in(project)
                .within(Duration.ofMinutes(20));
    }

    private static Path install() throws IOException {
        Path repository = Product.scratch("repository");
        Path shared =
                Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
        link(shared, repository, "dev");
        link(shared.resolve("dev"), Files.createDirectory(repository.resolve("dev")), "proofload");
        // A build in the checkout itself would replace the home that other tests are using.
        Path copy = Product.scratch("checkout");
        FileUtils.copyDirectory(
                Product.CHECKOUT.toFile(),
                copy.toFile(),
                file -> !Set.of("target", ".git", "proofload-results").contains(file.getName()));
        mvn(repository, copy)
                .with("-Dmaven.test.skip", "-DskipTests", "install")
                .run()
                .assertExit(0);
        FileUtils.deleteDirectory(copy.toFile());
        return repository;
    }

    private static void link(Path from, Path into, String except) throws IOException {
        for (Path group : Home.filesIn(from, "")) {
            if (!group.endsWith(except)) {
                Files.createSymbolicLink(into.resolve(group.getFileName()), group);
            }
        }
    }
}
