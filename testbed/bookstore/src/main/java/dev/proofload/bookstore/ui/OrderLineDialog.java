package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.button.ButtonVariant;
import com.vaadin.flow.component.combobox.ComboBox;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.textfield.IntegerField;
import dev.proofload.bookstore.Settings;
import dev.proofload.bookstore.data.OrderLine;
import dev.proofload.bookstore.data.Product;
import dev.proofload.bookstore.data.Shop;
import java.util.function.Consumer;

final class OrderLineDialog extends Dialog {
    private static final long serialVersionUID = 1L;

    OrderLineDialog(Shop shop, Settings settings, Consumer<OrderLine> onAdded) {
        ComboBox<Product> product = new ComboBox<>("Product");
        product.setItems(query ->
                        shop.products(query.getFilter().orElse(""), query.getOffset(), query.getLimit()).stream())
                .setIdentifierProvider(Product::id);
        product.setItemLabelGenerator(Product::title);
        product.setRequiredIndicatorVisible(true);
        product.setErrorMessage("Choose a product");

        IntegerField quantity = new IntegerField("Quantity");
        quantity.setValue(1);
        quantity.setMin(1);
        quantity.setMax(99);
        quantity.setRequiredIndicatorVisible(true);
        quantity.setErrorMessage("From 1 to 99");

        Button ok = new Button("OK", click -> {
            product.setInvalid(product.isEmpty());
            if (!product.isInvalid() && !quantity.isInvalid()) {
                onAdded.accept(new OrderLine(product.getValue(), quantity.getValue()));
                close();
            }
        });
        ok.addThemeVariants(ButtonVariant.LUMO_PRIMARY);

        setHeaderTitle("Order line");
        ExtraControls.addTo(this, settings);
        add(new HorizontalLayout(product, quantity));
        getFooter().add(new Button("Cancel", click -> close()), ok);
    }
}
