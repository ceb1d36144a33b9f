package dev.proofload.gallery.views;

import com.vaadin.flow.component.ClientCallable;
import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.Tag;
import com.vaadin.flow.component.accordion.Accordion;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.details.Details;
import com.vaadin.flow.component.html.Anchor;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.tabs.Tab;
import com.vaadin.flow.component.tabs.TabSheet;
import com.vaadin.flow.component.tabs.Tabs;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;

/** Tabs, details, links, and an element that no client can know. */
@Route(value = "sections", layout = Frame.class)
@PageTitle("Sections")
@PermitAll
public final class SectionsView extends VerticalLayout {
    @Tag("star-rating")
    public static final class Rating extends Component {
        Rating() {
            setId("rating");
            getElement().setText("Rate us");
            getElement()
                    .addPropertyChangeListener(
                            "stars",
                            "stars-changed",
                            change -> Journal.note("stars", getElement().getProperty("stars", 0)));
            getElement()
                    .addEventListener(
                            "praise",
                            event -> Journal.note(
                                    "praise",
                                    event.getEventData()
                                            .get("event.detail.words")
                                            .asString()))
                    .addEventData("event.detail.words");
        }

        @ClientCallable
        void tip(String waiter, int amount) {
            Journal.note("tip", waiter + " " + amount);
        }
    }

    SectionsView() {
        Tabs tabs = new Tabs(new Tab("Open"), new Tab("Closed"));
        tabs.addSelectedChangeListener(
                change -> Journal.note("tab", change.getSelectedTab().getLabel()));
        TabSheet sheet = new TabSheet();
        sheet.add("Summary", new Span("Nothing to pay"));
        sheet.add("Payment", Journal.watch("card", new TextField("Card")));
        Details details = new Details("Small print", new Button("Agree", click -> Journal.note("clicked", "agree")));
        details.addOpenedChangeListener(change -> Journal.note("small print", change.isOpened()));
        Accordion accordion = new Accordion();
        accordion.add("Sender", Journal.watch("from", new TextField("From")));
        accordion.add("Receiver", Journal.watch("to", new TextField("To")));
        add(
                tabs,
                sheet,
                details,
                accordion,
                new Rating(),
                new RouterLink("To the fields", FieldsView.class),
                new Anchor("choices", "To the choices"));
    }
}
