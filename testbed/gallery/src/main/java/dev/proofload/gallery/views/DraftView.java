package dev.proofload.gallery.views;

import com.vaadin.flow.component.confirmdialog.ConfirmDialog;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.BeforeLeaveEvent;
import com.vaadin.flow.router.BeforeLeaveObserver;
import com.vaadin.flow.router.PreserveOnRefresh;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;

/** Survives a reload, and asks before it is left with text in it. */
@Route("draft")
@PreserveOnRefresh
@PermitAll
public final class DraftView extends VerticalLayout implements BeforeLeaveObserver {
    private final TextField draft = Journal.watch("draft", new TextField("Draft"));

    DraftView() {
        add(draft, new RouterLink("Home", HomeView.class));
    }

    @Override
    public void beforeLeave(BeforeLeaveEvent event) {
        if (!draft.isEmpty()) {
            BeforeLeaveEvent.ContinueNavigationAction leaving = event.postpone();
            new ConfirmDialog(
                            "Leave?",
                            "The draft is lost.",
                            "Leave",
                            yes -> leaving.proceed(),
                            "Stay",
                            no -> leaving.cancel())
                    .open();
        }
    }
}
