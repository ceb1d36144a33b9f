package dev.proofload.vaadin.protocol;

import dev.proofload.vaadin.protocol.Transport.Attachment;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/** The files that travel beside a page's messages: images, uploads and downloads. */
public final class Transfers {
    private static final String BOUNDARY = "----ProofloadBoundary7d1f0c9b52e84a36";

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
        String type = Objects.toString(URLConnection.guessContentTypeFromName(name), "application/octet-stream");
        Attachment file = multipart
                ? new Attachment(asForm(name, type, content), Map.of())
                : new Attachment(content, Map.of("X-Filename", Urls.encode(name)));
        Response response = http.upload(
                location.resolve(target),
                multipart ? "multipart/form-data; boundary=" + BOUNDARY : type,
                file,
                name + ", " + content.length + " bytes");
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
        return response.body();
    }

    private static byte[] asForm(String name, String type, byte[] content) {
        String quoted = name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A");
        ByteArrayOutputStream form = new ByteArrayOutputStream(content.length + 512);
        form.writeBytes(("--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + quoted
                        + "\"\r\nContent-Type: " + type + "\r\n\r\n")
                .getBytes(StandardCharsets.UTF_8));
        form.writeBytes(content);
        form.writeBytes(("\r\n--" + BOUNDARY + "--\r\n").getBytes(StandardCharsets.UTF_8));
        return form.toByteArray();
    }
}
