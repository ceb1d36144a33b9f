package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.button.ButtonVariant;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.notification.NotificationVariant;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.spring.security.AuthenticationContext;
import dev.proofload.bookstore.Fault;
import dev.proofload.bookstore.Faults;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.BookOrder;
import dev.proofload.bookstore.data.Customer;
import dev.proofload.bookstore.data.OrderLine;
import dev.proofload.bookstore.data.Shop;
import jakarta.annotation.security.PermitAll;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Route(value = "orders/new", layout = MainLayout.class)
@PageTitle("New order")
@PermitAll
public final class OrderEditorView extends VerticalLayout {
    private static final long serialVersionUID = 1L;

    private static final int NOTE_LENGTH = 200;

    private final Shop shop;
    private final Faults faults;
    private final String username;
    private final TextField customerName = new TextField("Customer");
    private final TextField note = new TextField("Note");
    private final Grid<OrderLine> lineGrid = new Grid<>();
    private final Span lineCount = new Span("Lines: 0");
    private final List<OrderLine> lines = new ArrayList<>();
    private @Nullable Customer customer;

    OrderEditorView(Shop shop, AuthenticationContext authentication, Settings settings, Faults faults) {
        this.shop = shop;
        this.faults = faults;
        this.username = authentication.getPrincipalName().orElseThrow();

        customerName.setReadOnly(true);
        customerName.setManualValidation(true);
        customerName.setErrorMessage("Choose a customer");
        note.setMaxLength(NOTE_LENGTH);
        note.setErrorMessage("At most " + NOTE_LENGTH + " characters");
        lineGrid.setId("lines");
        lineGrid.addColumn(line -> line.product().title()).setHeader("Product");
        lineGrid.addColumn(OrderLine::quantity).setHeader("Quantity");
        lineGrid.addColumn(OrderLine::amount).setHeader("Amount");
        lineGrid.setItems(lines);
        lineGrid.setHeight("16em");

        Button choose =
                new Button("Choose customer", click -> new CustomerPicker(shop, settings, this::setCustomer).open());
        Button addLine = new Button("Add line", click -> new OrderLineDialog(shop, settings, this::addLine).open());
        Button save = new Button("Save", click -> save());
        save.addThemeVariants(ButtonVariant.LUMO_PRIMARY);

        ExtraControls.addTo(this, settings);
        add(
                new H2("New order"),
                new HorizontalLayout(Alignment.BASELINE, customerName, choose, note),
                new HorizontalLayout(Alignment.BASELINE, addLine, lineCount),
                lineGrid,
                new HorizontalLayout(save, new Button("Cancel", click -> showList())));
    }

    private void setCustomer(Customer picked) {
        customer = faults.strikes(Fault.WRONG_CUSTOMER) ? shop.customer(picked.id() == 1 ? 2 : 1) : picked;
        customerName.setValue(customer.name());
        customerName.setInvalid(false);
    }

    private void addLine(OrderLine line) {
        if (!faults.strikes(Fault.LINE_DROPPED)) {
            lines.add(line);
        }
        lineGrid.getDataProvider().refreshAll();
        lineCount.setText("Lines: " + lines.size());
    }

    private void save() {
        if (customer == null) {
            customerName.setInvalid(true);
        } else if (lines.isEmpty()) {
            Notification.show("An order needs at least one line").addThemeVariants(NotificationVariant.LUMO_ERROR);
        } else if (!note.isInvalid()) {
            faults.throwIfStruck(Fault.SAVE_THROWS);
            BookOrder order = new BookOrder(customer, lines, note.getValue(), username);
            shop.save(order);
            Notification.show("Order " + order.number() + " saved").addThemeVariants(NotificationVariant.LUMO_SUCCESS);
            showList();
        }
    }

    private static void showList() {
        UI.getCurrent().navigate(OrderListView.class);
    }
}
