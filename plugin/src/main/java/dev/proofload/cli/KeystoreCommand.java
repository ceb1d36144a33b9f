package dev.proofload.cli;

import dev.proofload.distributed.RmiTls;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "keystore",
        description = {
            "Makes the keystore that a controller and its engines share.",
            "Whoever has the file can run any code on those engines, so keep it like a private key."
        })
final class KeystoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A new file; by default " + RmiTls.USUAL_FILE + ".")
    Path file = Path.of(RmiTls.USUAL_FILE);

    @Override
    public Integer call() throws InterruptedException {
        Path keystore = file.toAbsolutePath();
        if (Files.exists(keystore)) {
            throw new BadInputException(keystore + " exists, and is never overwritten. Name another file.");
        }
        try {
            // Only its owner can enter a temporary folder, so the key is never readable by others.
            Path folder = Files.createTempDirectory(keystore.resolveSibling(""), ".keystore");
            try {
                Files.move(generate(folder.resolve(RmiTls.USUAL_FILE)), keystore);
            } finally {
                FileUtils.deleteDirectory(folder.toFile());
            }
        } catch (IOException e) {
            throw new BadInputException("Cannot make " + keystore + ": " + e, e);
        }
        System.out.println("Made " + keystore + ". Copy it to each engine, and keep it like a private key.");
        return 0;
    }

    private static Path generate(Path made) throws IOException, InterruptedException {
        Process keytool = new ProcessBuilder(
                        Path.of(Home.java()).resolveSibling("keytool").toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-groupname",
                        "secp256r1",
                        "-alias",
                        RmiTls.USUAL_ALIAS,
                        "-dname",
                        "CN=Proofload engines",
                        "-validity",
                        "3650",
                        "-storetype",
                        "PKCS12",
                        "-storepass",
                        RmiTls.USUAL_PASSWORD,
                        "-keystore",
                        made.toString())
                .redirectErrorStream(true)
                .start();
        keytool.getOutputStream().close();
        String said = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IOException("keytool said: " + said.strip());
        }
        if (made.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rw-------"));
        }
        return made;
    }
}
