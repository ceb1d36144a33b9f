package dev.proofload.vaadin.protocol;

import dev.proofload.net.Urls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.select.Elements;
import org.jspecify.annotations.Nullable;

/**
 * What the head of an app's HTML page says.
 *
 * @param base null when it is not the page of a Vaadin app
 */
record Shell(@Nullable String base, String csrfName, String csrfToken, List<File> files) {
    private static final String BEFORE_TOKEN = "<meta name=\"_csrf\" content=\"";
    private static final String ANY_TOKEN = "#token";
    private static final int LONGEST_SHARED = 64 << 10;
    private static final Memo<Shell> PARSED = new Memo<>(64, Shell::parse);

    /** A script or a style sheet. */
    record File(String address, boolean isStyle) {}

    /** An app's pages differ only in Spring Security's token, so all users share one parse of the rest. */
    static Shell of(String html) {
        String head = StringUtils.substringBefore(html, "</head>");
        if (head.length() > LONGEST_SHARED) {
            return parse(head);
        }
        int start = head.indexOf(BEFORE_TOKEN) + BEFORE_TOKEN.length();
        int end = start < BEFORE_TOKEN.length() ? -1 : head.indexOf('"', start);
        if (end < 0 || head.lastIndexOf('&', end) >= start) {
            return PARSED.of(head);
        }
        Shell shared = PARSED.of(head.substring(0, start) + ANY_TOKEN + head.substring(end));
        return shared.csrfToken.equals(ANY_TOKEN)
                ? new Shell(shared.base, shared.csrfName, head.substring(start, end), shared.files)
                : shared;
    }

    /** Spring Security's token as the start of a form's body, or nothing. */
    String csrfField() {
        return csrfToken.isEmpty() ? "" : Urls.encode(csrfName) + "=" + Urls.encode(csrfToken) + "&";
    }

    private static Shell parse(String head) {
        Document page = Jsoup.parse(head);
        Elements bases = page.getElementsByTag("base");
        Map<String, String> meta = new HashMap<>();
        page.getElementsByTag("meta").forEach(tag -> meta.putIfAbsent(tag.attr("name"), tag.attr("content")));
        return new Shell(
                bases.hasAttr("href") ? bases.attr("href") : null,
                StringUtils.defaultIfEmpty(meta.get("_csrf_parameter"), "_csrf"),
                meta.getOrDefault("_csrf", ""),
                page.select("script[src], link[href][rel~=^(stylesheet|modulepreload)$]").stream()
                        .map(tag -> new File(
                                tag.attr(tag.hasAttr("src") ? "src" : "href"),
                                tag.attr("rel").equals("stylesheet")))
                        .toList());
    }
}
