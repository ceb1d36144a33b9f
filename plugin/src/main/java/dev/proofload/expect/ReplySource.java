package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A place in a reply, written as for {@link Keep}, whose value does not become a variable. Immutable. */
public final class ReplySource {
    private static final Pattern START = Pattern.compile(
            "(?s)((optional|all|secret) +)*(\\$[.\\[].*|(header|cookie|css|regex|column) .+|(\\$|body|status|redirect)( +\\|.*)?)");

    private final Keep keep;
    private final List<JsonSelector> paths;
    private final String written;

    private ReplySource(String written) {
        this.written = written;
        keep = new Keep(new Pairs.Pair(TextTemplate.plain("found"), TextTemplate.of(written)));
        paths = keep.jsonPath().stream().toList();
    }

    /** Empty for text that names no place in a reply. Throws {@link BadInputException} for a broken one. */
    public static Optional<ReplySource> of(String written) {
        return START.matcher(written.strip()).matches()
                ? Optional.of(new ReplySource(written.strip()))
                : Optional.empty();
    }

    /** The value, the items of a list, or nothing. */
    public List<String> find(ReplyContent reply, UserValues user) {
        return keep.values(keep.find(new ParsedReply(reply, paths, user), user), user);
    }

    /** Whether the reply is JSON that has a null there, and so says itself that there is no value. */
    public boolean isNullIn(ReplyContent reply, UserValues user) {
        return paths.stream().map(new ParsedReply(reply, paths, user)::json).anyMatch(JsonNode::isNull);
    }

    /** Whether a reply may lack it. */
    public boolean isOptional() {
        return keep.isOptional();
    }

    @Override
    public String toString() {
        return written;
    }
}
