package dev.proofload.grpc;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import io.grpc.Metadata;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Metadata as lines of {@code name: value}. The value of a name that ends in {@code -bin} is Base64. */
public final class MetadataText {
    private static final Pattern LINE = Pattern.compile("([\\w.-]+)\\s*:\\s*([ -~]*)");

    private MetadataText() {}

    /** Throws {@link BadInputException}, which shows no value, since one may be a secret. */
    public static Metadata parse(String text) {
        Metadata metadata = new Metadata();
        List<String> lines = lines(text);
        for (int index = 0; index < lines.size(); index++) {
            Matcher line = LINE.matcher(lines.get(index));
            if (line.matches()) {
                put(metadata, line.group(1).toLowerCase(Locale.ROOT), line.group(2));
            } else if (!lines.get(index).isEmpty()) {
                throw new BadInputException("line " + (index + 1) + " is not \"name: value\" in printable ASCII."
                        + " For other bytes, end the name in -bin and give Base64.");
            }
        }
        return metadata;
    }

    /** The values of names such as {@code authorization} are left out when {@code masked}. */
    public static String print(Metadata metadata, boolean masked) {
        StringBuilder text = new StringBuilder();
        for (String name : new TreeSet<>(metadata.keys())) {
            boolean hidden = masked && isSecret(name);
            for (String value : values(metadata, name)) {
                text.append(name)
                        .append(": ")
                        .append(hidden ? Secrets.MASK : value)
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** The values that {@link #print} would mask. */
    public static List<String> secretsIn(String text) {
        return lines(text).stream()
                .filter(line -> isSecret(StringUtils.substringBefore(line, ":").strip()))
                .map(line -> StringUtils.substringAfter(line, ":").strip())
                .toList();
    }

    private static boolean isSecret(String name) {
        return name.equalsIgnoreCase("cookie")
                || Secrets.isSecretName(StringUtils.removeEnd(name, Metadata.BINARY_HEADER_SUFFIX));
    }

    /** A written-out backslash and n ends a line too, for the sake of command lines. */
    private static List<String> lines(String text) {
        return text.replace("\\n", "\n").lines().map(String::strip).toList();
    }

    private static void put(Metadata metadata, String name, String value) {
        if (!name.endsWith(Metadata.BINARY_HEADER_SUFFIX)) {
            metadata.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value);
            return;
        }
        try {
            metadata.put(
                    Metadata.Key.of(name, Metadata.BINARY_BYTE_MARSHALLER),
                    Base64.getDecoder().decode(value));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "the value of " + name + " is not Base64, as that of a name in -bin must be.", e);
        }
    }

    /** A server can send a name that gRPC's own keys refuse. */
    private static List<String> values(Metadata metadata, String name) {
        List<String> values = new ArrayList<>();
        if (!name.matches("[a-z0-9_.-]+") || name.equals(Metadata.BINARY_HEADER_SUFFIX)) {
            return values;
        }
        if (name.endsWith(Metadata.BINARY_HEADER_SUFFIX)) {
            Objects.requireNonNull(metadata.getAll(Metadata.Key.of(name, Metadata.BINARY_BYTE_MARSHALLER)))
                    .forEach(bytes -> values.add(Base64.getEncoder().encodeToString(bytes)));
        } else {
            Objects.requireNonNull(metadata.getAll(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER)))
                    .forEach(values::add);
        }
        return values;
    }
}
