package dev.proofload.expect;

import dev.proofload.settings.Secrets;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** What checks can see of a reply. Each method is called only if a check needs it. */
public interface ReplyContent {
    byte[] body();

    /** What a message about this reply must mask. */
    Secrets secrets();

    default Charset charset() {
        return StandardCharsets.UTF_8;
    }

    default String text() {
        return new String(body(), charset());
    }

    /** The values of the headers, metadata or properties of this name. */
    default List<String> headers(String name) {
        return List.of();
    }

    default String status() {
        return "";
    }

    /** The scheme and authority of the address that replied, such as {@code https://shop.test}. */
    default String site() {
        return "";
    }

    /** The whole address to which the last redirect led, whether it was followed or not. */
    default Optional<String> redirect() {
        return Optional.empty();
    }

    /** The {@code Set-Cookie} values, those of followed redirects first. */
    default List<String> cookiesSet() {
        return headers("Set-Cookie");
    }

    /** The body's start as a sentence, for a message. */
    default String excerpt() {
        String text = text();
        return text.isBlank()
                ? "The body is empty."
                : "The body is: " + secrets().excerpt(text, 300);
    }
}
