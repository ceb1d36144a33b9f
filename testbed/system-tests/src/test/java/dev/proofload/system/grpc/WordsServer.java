package dev.proofload.system.grpc;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The service of words.proto, in Python on loopback. */
final class WordsServer implements AutoCloseable {
    static final Path PROTO = Path.of("src/test/resources/grpc/words.proto").toAbsolutePath();

    final String port;
    private final Forked process;

    WordsServer() {
        for (String module : List.of("grpc", "google/protobuf")) {
            if (!Files.exists(Path.of("/usr/lib/python3/dist-packages", module))) {
                Programs.missing("python3-grpcio and python3-protobuf");
            }
        }
        process =
                new Command("/usr/bin/python3", PROTO.resolveSibling("words.py").toString()).start();
        process.awaitConsole(" is ready");
        port = StringUtils.substringBetween(process.console(), "port ", " is ready");
    }

    @Override
    public void close() {
        process.close();
    }
}
