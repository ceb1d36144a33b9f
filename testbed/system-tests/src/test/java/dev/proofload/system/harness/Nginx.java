package dev.proofload.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One nginx process in a folder of its own, which relative paths in its configuration start from. */
public final class Nginx implements AutoCloseable {
    private static final String CONFIGURATION = """
            daemon off; master_process off; pid nginx.pid; error_log stderr notice;
            events { worker_connections 4096; }
            http {
              client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
              uwsgi_temp_path uwsgi; scgi_temp_path scgi;
              %s
            }
            """;

    private final Path folder = Product.scratch("nginx");
    private final Forked process;

    /** @param http what stands in the {@code http} block */
    public Nginx(String http) throws IOException {
        String program = Programs.need("nginx");
        Files.writeString(folder.resolve("nginx.conf"), CONFIGURATION.formatted(http));
        process = new Command(program, "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr").start();
        process.awaitConsole("getrlimit");
    }

    /** The lines of a log so far. */
    public List<String> log(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    @Override
    public void close() {
        process.close();
    }
}
