package dev.proofload.monitor.profile;

import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.settings.Parsers;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** Where a profile comes from. */
public sealed interface ProfileSource {
    /** How the report calls it. */
    String name();

    /** A Go program's {@code /debug/pprof/}, with the closing slash. */
    record Pprof(URI base) implements ProfileSource {
        @Override
        public String name() {
            return base.getAuthority();
        }
    }

    /** A JVM on this machine, which is told to record. */
    record Jvm(long pid) implements ProfileSource {
        @Override
        public String name() {
            return "process " + pid;
        }
    }

    /** A JFR recording that is complete when the run ends. */
    record Recording(Path file) implements ProfileSource {
        @Override
        public String name() {
            return String.valueOf(file.getFileName());
        }
    }

    static ProfileSource parse(String text) {
        String expected = "a URL such as http://shop:6060/debug/pprof, pid:NUMBER of a JVM, or a .jfr file";
        if (text.contains("://")) {
            URI url = Fetcher.url(text);
            String path = StringUtils.stripEnd(url.getRawPath(), "/").replaceFirst("/(profile|allocs|heap)$", "");
            return new Pprof(url.resolve((path.isEmpty() ? "/debug/pprof" : path) + "/"));
        }
        if (text.matches("pid:\\d{1,10}")) {
            return new Jvm(Long.parseLong(text.substring("pid:".length())));
        }
        if (!StringUtils.endsWithIgnoreCase(text, ".jfr")) {
            throw Parsers.unexpected(text, expected);
        }
        try {
            return new Recording(Path.of(text).toAbsolutePath());
        } catch (InvalidPathException e) {
            throw Parsers.unexpected(text, expected);
        }
    }
}
