package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.button.ButtonVariant;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.value.ValueChangeMode;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.Customer;
import dev.proofload.bookstore.data.Shop;
import java.util.function.Consumer;

/** A lookup dialog: search, select a row, confirm. */
final class CustomerPicker extends Dialog {
    private static final long serialVersionUID = 1L;

    CustomerPicker(Shop shop, Settings settings, Consumer<Customer> onPicked) {
        TextField search = new TextField();
        search.setPlaceholder("Search by name");
        search.setValueChangeMode(ValueChangeMode.LAZY);

        Grid<Customer> customers = new Grid<>();
        customers.setId("customers");
        customers.addColumn(Customer::name).setHeader("Name");
        customers.addColumn(Customer::city).setHeader("City");
        customers
                .setItems(query -> shop.customers(search.getValue(), query.getOffset(), query.getLimit()).stream())
                .setIdentifierProvider(Customer::id);
        search.addValueChangeListener(change -> customers.getDataProvider().refreshAll());

        Button select = new Button("Select", click -> {
            onPicked.accept(customers.asSingleSelect().getValue());
            close();
        });
        select.addThemeVariants(ButtonVariant.LUMO_PRIMARY);
        select.setEnabled(false);
        customers.addSelectionListener(
                selection -> select.setEnabled(selection.getFirstSelectedItem().isPresent()));

        setHeaderTitle("Customers");
        setWidth("36em");
        ExtraControls.addTo(this, settings);
        add(search, customers);
        getFooter().add(new Button("Cancel", click -> close()), select);
    }
}
