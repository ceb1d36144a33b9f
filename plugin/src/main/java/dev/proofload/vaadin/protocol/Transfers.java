package dev.proofload.vaadin.protocol;

import dev.proofload.net.MultipartBody;
import dev.proofload.net.RequestBody;
import dev.proofload.net.Urls;
import dev.proofload.vaadin.protocol.Transport.Attachment;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The files that travel beside a page's messages: images, uploads and downloads. */
public final class Transfers {
    private final Http http;
    private final Location location;

    Transfers(Http http, Location location) {
        this.http = http;
        this.location = location;
    }

    /** Fetches an image, unless it is inline or on another server, which is not the one under test. */
    public void loadImage(String source) {
        if (source.startsWith("data:")) {
            return;
        }
        URI url = location.resolve(source);
        if (Urls.sameOrigin(url, location.url())) {
            Response response = http.get(Purpose.IMAGE, url);
            if (!response.isRedirect()) {
                Http.requireSuccess(response, "the image " + url);
            }
        }
    }

    public void upload(String target, String name, byte[] content, boolean multipart) {
        String type = MultipartBody.typeOf(name);
        Attachment file = new Attachment(RequestBody.of(content), Map.of("X-Filename", Urls.encode(name)));
        if (multipart) {
            MultipartBody form = new MultipartBody().file("file", name, type, file.content());
            file = new Attachment(form.body(), Map.of());
            type = form.contentType();
        }
        Response response = http.upload(location.resolve(target), type, file, name + ", " + content.length + " bytes");
        Http.requireSuccess(response, "the upload");
    }

    byte[] download(URI url) {
        if (!Urls.isHttp(url)) {
            throw new VaadinFailure(
                    FailureKind.WRONG_TARGET, "the file is made in the browser, so the server has none to send");
        }
        Response response = http.follow(Purpose.DOWNLOAD, url, http.get(Purpose.DOWNLOAD, url))
                .response();
        Http.requireSuccess(response, "the download");
        if (isAppShell(response.body())) {
            throw new VaadinFailure(
                    FailureKind.EXPECTATION,
                    "the server has no file at " + url + ", or wants a login for it: it sent the app's own page");
        }
        return response.body();
    }

    /** Vaadin takes any unknown address that a link leads to for a route, and answers 200. */
    private static boolean isAppShell(byte[] body) {
        String start = new String(body, 0, Math.min(body.length, 1 << 16), StandardCharsets.ISO_8859_1);
        return StringUtils.startsWithIgnoreCase(start.stripLeading(), "<!doctype html")
                && start.contains("<base href")
                && start.contains("window.Vaadin");
    }
}
