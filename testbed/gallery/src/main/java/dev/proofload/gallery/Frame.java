package dev.proofload.gallery;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.applayout.AppLayout;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.H3;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.sidenav.SideNav;
import com.vaadin.flow.component.sidenav.SideNavItem;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.RouteConfiguration;
import com.vaadin.flow.router.RouteData;
import com.vaadin.flow.spring.security.AuthenticationContext;
import jakarta.annotation.security.PermitAll;

/** Surrounds the views. Each that names it as its layout and has a page title gets a place in the side nav. */
@PermitAll
public final class Frame extends AppLayout {
    Frame(AuthenticationContext authentication) {
        addToNavbar(new HorizontalLayout(
                new H3("Gallery"),
                new Span("Signed in as " + Journal.user()),
                new Button(
                        "Lose a message",
                        click -> UI.getCurrent().getInternals().incrementServerId()),
                new Button("Log out", click -> authentication.logout())));
        SideNav navigation = new SideNav();
        for (RouteData route : RouteConfiguration.forApplicationScope().getAvailableRoutes()) {
            PageTitle title = route.getNavigationTarget().getAnnotation(PageTitle.class);
            if (title != null && route.getParentLayouts().contains(Frame.class)) {
                navigation.addItem(new SideNavItem(title.value(), route.getNavigationTarget()));
            }
        }
        addToDrawer(navigation);
    }
}
