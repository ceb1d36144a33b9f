package dev.proofload.settings;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Requests, replies and addresses as a report may show them. A report is passed on, so it hides more than a log does. */
public final class ShownTraffic {
    private static final int LONGEST_ADDRESS = 200;

    private static final Pattern HEADER = Pattern.compile("(?m)^([\\w-]++): *+(.++)");
    private static final Pattern COOKIE_VALUE = Pattern.compile("=[^;]++");

    /** A part of a multipart form. */
    private static final Pattern FIELD = Pattern.compile(
            "\\bname=[\"']([^\"'\\n]{1,80})[\"']\\r?\\n(?:[\\w-]++:.*+\\r?\\n){0,5}\\r?\\n([^\\r\\n]++)");

    /** Before a host, as in {@code //user:password@} and Oracle's {@code :user/password@}. */
    private static final Pattern USER = Pattern.compile("(?<=//)[^/]*@|(?<=:thin:|:oci:)[^@]++(?=@)");

    private ShownTraffic() {}

    /** The start of a request or a reply. It is masked before it is cut, since half a secret looks like none. */
    public static String message(String text, int length, Secrets secrets) {
        String start = StringUtils.left(text, length + Secrets.READ_BEYOND_EXCERPT);
        String masked = FIELD.matcher(HEADER.matcher(start).replaceAll(ShownTraffic::hide))
                .replaceAll(ShownTraffic::hide);
        return StringUtils.abbreviate(secrets.mask(masked), length);
    }

    /** A server's address with no user, password or options. A web address also loses its path. */
    public static String server(String address, Secrets secrets) {
        String bare = USER.matcher(secrets.maskKnown(address.strip()).split("[?;#]", 2)[0])
                .replaceFirst("");
        return StringUtils.abbreviate(bare.replaceFirst("^(https?://[^/]++).*", "$1"), LONGEST_ADDRESS);
    }

    /** The first group is a name, and the second its value, which ends the match. */
    private static String hide(MatchResult found) {
        String name = found.group(1);
        String value = found.group(2);
        String shown = Secrets.isSecret(name, value) ? Secrets.MASK : value;
        if (name.equalsIgnoreCase("Cookie")) {
            shown = COOKIE_VALUE.matcher(value).replaceAll("=" + Secrets.MASK);
        } else if (name.equalsIgnoreCase("Set-Cookie")) {
            shown = COOKIE_VALUE.matcher(value).replaceFirst("=" + Secrets.MASK);
        }
        return Matcher.quoteReplacement(StringUtils.removeEnd(found.group(), value) + shown);
    }
}
