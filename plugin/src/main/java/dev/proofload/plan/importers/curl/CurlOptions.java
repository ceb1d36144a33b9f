package dev.proofload.plan.importers.curl;

import com.google.common.base.Splitter;
import dev.proofload.har.NameValue;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads curl's arguments as long options with their values. An address is the value of {@code --url}. */
final class CurlOptions {
    private static final Map<String, String> SHORT = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("X=request H=header d=data F=form u=user b=cookie A=user-agent e=referer G=get I=head L=location"
                    + " k=insecure m=max-time T=upload-file r=range s=silent S=show-error v=verbose i=include f=fail"
                    + " g=globoff o=output O=remote-name w=write-out D=dump-header c=cookie-jar N=no-buffer"
                    + " #=progress-bar x=proxy U=proxy-user E=cert K=config C=continue-at z=time-cond");
    private static final Pattern TAKES_VALUE = Pattern.compile("--(url|url-query|request|header|json|data(-.*)?"
            + "|form|form-string|user|oauth2-bearer|cookie|cookie-jar|user-agent|referer|max-time|upload-file|range"
            + "|output|write-out|dump-header|(pre)?proxy|proxy-(user|header)|noproxy|socks\\w+|(ca)?cert|capath|key|pass"
            + "|config|continue-at|time-cond|resolve|connect-to|connect-timeout|retry|retry-delay|max-redirs"
            + "|limit-rate|interface|unix-socket|doh-url|aws-sigv4|trace|trace-ascii|stderr)");

    private CurlOptions() {}

    static List<NameValue> of(List<String> arguments) {
        List<NameValue> options = new ArrayList<>();
        Iterator<String> rest = arguments.iterator();
        while (rest.hasNext()) {
            String word = rest.next();
            if (word.startsWith("--")) {
                String name = StringUtils.substringBefore(word, "=");
                options.add(
                        word.contains("=")
                                ? new NameValue(name, StringUtils.substringAfter(word, "="))
                                : withValue(name, rest));
            } else if (word.startsWith("-") && word.length() > 1) {
                addShort(word, rest, options);
            } else {
                options.add(new NameValue("--url", word));
            }
        }
        return options;
    }

    /** Several may share a dash, and the last may have its value attached. */
    private static void addShort(String word, Iterator<String> rest, List<NameValue> options) {
        for (int at = 1; at < word.length(); at++) {
            String letter = word.substring(at, at + 1);
            String name = SHORT.containsKey(letter) ? "--" + SHORT.get(letter) : "-" + letter;
            if (TAKES_VALUE.matcher(name).matches() && at + 1 < word.length()) {
                options.add(new NameValue(name, word.substring(at + 1)));
                return;
            }
            options.add(withValue(name, rest));
        }
    }

    /** As a message names it, in both spellings. */
    static String spelt(String name) {
        return SHORT.entrySet().stream()
                .filter(each -> name.equals("--" + each.getValue()))
                .map(each -> name + " (-" + each.getKey() + ")")
                .findFirst()
                .orElse(name);
    }

    private static NameValue withValue(String name, Iterator<String> rest) {
        if (!TAKES_VALUE.matcher(name).matches()) {
            return new NameValue(name, "");
        }
        if (!rest.hasNext()) {
            throw new BadInputException(spelt(name) + " has no value.");
        }
        return new NameValue(name, rest.next());
    }
}
