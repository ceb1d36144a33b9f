package dev.proofload.monitor;

import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.monitor.profile.ProfileSource;
import dev.proofload.monitor.resources.Selector;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The settings of the metrics endpoint and of monitoring a target. */
public final class MonitorFields {
    public static final int USUAL_PORT = 9270;
    private static final String OUT = "Live page and metrics";
    private static final String IN = "The target's resources";

    public static final Field<Optional<Integer>> PORT = parameter(
            OUT,
            "prometheus.port",
            "Port",
            "Where the live page is served, and /metrics for Prometheus. Blank is " + USUAL_PORT
                    + " if that is free; 0 serves nothing.",
            "",
            Parsers.optional(Parsers.integer(0, 65_535)));
    public static final Field<InetAddress> IP = parameter(
            OUT,
            "prometheus.ip",
            "Address",
            "The address it listens on. 0.0.0.0 opens it to other hosts and to containers.",
            "127.0.0.1",
            MonitorFields::address);
    public static final Field<Duration> WAIT = parameter(
            OUT,
            "prometheus.wait",
            "Last scrape (s)",
            "Seconds that an endpoint which has been scraped waits for one more scrape after the run.",
            "15",
            Parsers.seconds(0));

    public static final Field<List<URI>> TARGETS = parameter(
            IN,
            "monitor",
            "Metrics URLs",
            "The target's Prometheus endpoints, split by commas, such as http://shop:8080/actuator/prometheus.",
            "",
            Parsers.list(Fetcher::url));
    public static final Field<List<Selector>> SERIES = parameter(
            IN,
            "monitorSeries",
            "Timers and series",
            "Further metrics to read there, split by commas, each as [name=]metric[{label=\"value\"}].",
            "",
            Selector::parseAll);
    public static final Field<Duration> INTERVAL =
            parameter(IN, "monitorInterval", "Interval (s)", "Seconds between readings.", "1", Parsers.seconds(1));
    public static final Field<List<ProfileSource>> PROFILES = parameter(
            IN,
            "monitorProfile",
            "Profiles",
            "What to profile, split by commas: a Go /debug/pprof URL, pid:NUMBER of a local JVM, or a .jfr file.",
            "",
            Parsers.list(ProfileSource::parse));
    public static final Field<String> AUTHORIZATION = parameter(
            IN,
            "monitorAuthorization",
            "Authorization",
            "The Authorization header for these URLs, such as Bearer TOKEN.",
            "",
            Fetcher::header);

    public static final List<Field<?>> ALL = Stream.<Field<?>>concat(
                    Stream.of(PORT, IP, WAIT, TARGETS, SERIES, INTERVAL, PROFILES, AUTHORIZATION),
                    TlsFields.ALL.stream().map(field -> field.under("TLS for these URLs")))
            .toList();

    private MonitorFields() {}

    private static InetAddress address(String text) {
        String expected = "an address of this machine, such as 127.0.0.1 or 0.0.0.0";
        try {
            return InetAddress.getAllByName(Parsers.required(expected).apply(text))[0];
        } catch (UnknownHostException e) {
            throw Parsers.unexpected(text, expected);
        }
    }

    private static <T> Field<T> parameter(
            String group, String name, String label, String help, String defaultText, Function<String, T> parser) {
        return Field.of(name, label, help, defaultText, parser).following(name).under(group);
    }
}
