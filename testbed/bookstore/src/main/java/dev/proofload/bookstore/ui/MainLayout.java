package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.applayout.AppLayout;
import com.vaadin.flow.component.applayout.DrawerToggle;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.H3;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.FlexComponent.Alignment;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.sidenav.SideNav;
import com.vaadin.flow.component.sidenav.SideNavItem;
import com.vaadin.flow.shared.Registration;
import com.vaadin.flow.spring.security.AuthenticationContext;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.Shop;

/** The frame of every view after login: navigation, the user, and an order count that the poll timer refreshes. */
public final class MainLayout extends AppLayout {
    private static final long serialVersionUID = 1L;

    MainLayout(Shop shop, AuthenticationContext authentication, Settings settings) {
        H3 title = new H3("Bookstore");
        Span orderCount = new Span();
        HorizontalLayout header = new HorizontalLayout(new DrawerToggle(), title);
        ExtraControls.addTo(header, settings);
        header.add(
                orderCount,
                new Span("Signed in as " + authentication.getPrincipalName().orElseThrow()),
                new Button("Log out", click -> authentication.logout()));
        header.expand(title);
        header.setWidthFull();
        header.setAlignItems(Alignment.CENTER);
        header.getStyle().setPaddingRight("1em");
        addToNavbar(header);

        SideNav navigation = new SideNav();
        navigation.addItem(new SideNavItem("Home", HomeView.class), new SideNavItem("Orders", OrderListView.class));
        addToDrawer(navigation);

        if (settings.pollInterval() > 0) {
            Runnable refresh = () -> orderCount.setText(shop.orderCount() + " orders so far");
            addAttachListener(attach -> pollWhileAttached(attach.getUI(), settings.pollInterval(), refresh));
            refresh.run();
        }
    }

    private void pollWhileAttached(UI ui, int interval, Runnable refresh) {
        ui.setPollInterval(interval);
        Registration polling = ui.addPollListener(poll -> refresh.run());
        addDetachListener(detach -> {
            polling.remove();
            ui.setPollInterval(-1);
            detach.unregisterListener();
        });
    }
}
