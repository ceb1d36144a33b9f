package dev.proofload.gallery.views;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.page.ExtendedClientDetails;
import com.vaadin.flow.component.page.History;
import com.vaadin.flow.component.page.WebStorage;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.BeforeEvent;
import com.vaadin.flow.router.HasUrlParameter;
import com.vaadin.flow.router.OptionalParameter;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import com.vaadin.flow.server.VaadinSession;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the browser for its details, history and storage, runs scripts of its own, and ends the session by hand. */
@Route(value = "browser", layout = Frame.class)
@PermitAll
public final class BrowserView extends VerticalLayout implements HasUrlParameter<String> {
    private final Span chapter = new Span();
    private final Span answer = new Span();

    BrowserView() {
        UI ui = UI.getCurrent();
        History history = ui.getPage().getHistory();
        ExtendedClientDetails known = ui.getInternals().getExtendedClientDetails();
        // Vaadin 25 has them from the first request on, and Vaadin 24 has to ask.
        if (known == null) {
            ui.getPage().retrieveExtendedClientDetails(BrowserView::note);
        } else {
            note(known);
        }
        add(
                chapter,
                new HorizontalLayout(
                        new RouterLink("First", BrowserView.class, "first"),
                        new RouterLink("Second", BrowserView.class, "second"),
                        new Button("Back", click -> history.back()),
                        new Button("Forward", click -> history.forward()),
                        new Button("Two back", click -> history.go(-2))),
                storage(),
                new HorizontalLayout(new Button("Measure", click -> measure()), new Button("Leave", click -> {
                    VaadinSession.getCurrent().getSession().invalidate();
                    ui.navigate("login");
                })),
                answer);
    }

    @Override
    public void setParameter(BeforeEvent event, @OptionalParameter @Nullable String name) {
        String shown = Objects.requireNonNullElse(name, "cover");
        chapter.setText("At the " + shown);
        Journal.note("entered", shown);
    }

    private static void note(ExtendedClientDetails details) {
        Journal.note(
                "window",
                (details.getWindowInnerWidth() > 1000 ? "wide" : "narrow")
                        + (details.getTimeZoneId() == null ? " with no zone" : " with a zone"));
    }

    private HorizontalLayout storage() {
        TextField colour = new TextField("Colour");
        WebStorage.Storage session = WebStorage.Storage.SESSION_STORAGE;
        return new HorizontalLayout(
                colour,
                new Button("Remember", click -> {
                    WebStorage.setItem("colour", colour.getValue());
                    WebStorage.setItem(session, "colour", "pale " + colour.getValue());
                }),
                new Button("Recall", click -> {
                    WebStorage.getItem("colour", value -> Journal.note("local", value));
                    WebStorage.getItem(session, "colour", value -> Journal.note("session", value));
                }),
                new Button("Forget", click -> WebStorage.removeItem("colour")),
                new Button("Clear", click -> WebStorage.clear(session)));
    }

    /** Only a real browser can answer this. */
    private void measure() {
        getElement()
                .executeJs("return CSS.supports('display', 'grid')")
                .then(Boolean.class, yes -> answer.setText(Boolean.TRUE.equals(yes) ? "Grids work" : "No grids"));
    }
}
