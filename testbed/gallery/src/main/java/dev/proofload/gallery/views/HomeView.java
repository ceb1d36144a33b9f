package dev.proofload.gallery.views;

import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import jakarta.annotation.security.PermitAll;

@Route(value = "", layout = Frame.class)
@PageTitle("Home")
@PermitAll
public final class HomeView extends VerticalLayout {
    HomeView() {
        add(new H2("Welcome"));
    }
}
