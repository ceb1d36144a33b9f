package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.dependency.JavaScript;
import com.vaadin.flow.component.dependency.StyleSheet;
import com.vaadin.flow.component.html.Anchor;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Image;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.server.streams.DownloadHandler;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.nio.charset.StandardCharsets;

/** Files beside the page. For an account with {@code missing} in its name, the image and the price list are not on the server. */
@Route(value = "media", layout = Frame.class)
@StyleSheet("context://assets/media.css")
@JavaScript("context://assets/media.js")
@PermitAll
public final class MediaView extends VerticalLayout {
    MediaView() {
        String user = Journal.user();
        String folder = user.contains("missing") ? "assets/gone/" : "assets/";
        Anchor prices = new Anchor(folder + "prices.txt", "Price list");
        prices.getElement().setAttribute("download", true);
        DownloadHandler statement = download -> {
            Journal.note(user, "download", "statement.txt");
            download.setFileName("statement.txt");
            download.setContentType("text/plain");
            download.getOutputStream().write("Nothing is due".getBytes(StandardCharsets.UTF_8));
        };
        Anchor export = new Anchor(statement, "");
        export.add(new Button("Export", click -> Notification.show("Export started")));
        Div picture = new Div();
        add(
                prices,
                export,
                new Button("Show the logo", click -> picture.add(new Image(folder + "logo.svg", "Logo"))),
                picture);
    }
}
