package dev.proofload.bookstore.data;

import jakarta.persistence.Embeddable;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

@Embeddable
public class OrderLine {
    @ManyToOne(optional = false)
    private Product product = new Product();

    private int quantity;

    protected OrderLine() {}

    public OrderLine(Product product, int quantity) {
        this.product = product;
        this.quantity = quantity;
    }

    public Product product() {
        return product;
    }

    public int quantity() {
        return quantity;
    }

    public BigDecimal amount() {
        return product.price().multiply(BigDecimal.valueOf(quantity));
    }
}
