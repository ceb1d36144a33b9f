package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.button.ButtonVariant;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.bookstore.Fault;
import dev.proofload.bookstore.Faults;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.BookOrder;
import dev.proofload.bookstore.data.Shop;
import jakarta.annotation.security.PermitAll;

@Route(value = "orders", layout = MainLayout.class)
@PageTitle("Orders")
@PermitAll
public final class OrderListView extends VerticalLayout {
    private static final long serialVersionUID = 1L;

    OrderListView(Shop shop, Settings settings, Faults faults) {
        faults.throwIfStruck(Fault.LIST_THROWS);
        Button create = new Button("Create", click -> UI.getCurrent().navigate(OrderEditorView.class));
        create.addThemeVariants(ButtonVariant.LUMO_PRIMARY);

        Grid<BookOrder> orders = new Grid<>();
        orders.setId("orders");
        orders.addColumn(BookOrder::number).setHeader("Number");
        orders.addColumn(order -> order.customer().name()).setHeader("Customer");
        orders.addColumn(BookOrder::total).setHeader("Total");
        orders.addColumn(BookOrder::createdBy).setHeader("Created by");
        orders.addColumn(BookOrder::note).setHeader("Note");
        orders.setItems(
                query -> shop.ordersNewestFirst(query.getOffset(), query.getLimit()).stream(),
                query -> shop.orderCount());

        setSizeFull();
        ExtraControls.addTo(this, settings);
        add(new H2("All orders"), create, orders);
    }
}
