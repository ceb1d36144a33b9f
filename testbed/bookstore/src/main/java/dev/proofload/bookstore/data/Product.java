package dev.proofload.bookstore.data;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
public class Product {
    @Id
    private long id;

    private String title = "";
    private BigDecimal price = BigDecimal.ZERO;

    protected Product() {}

    public long id() {
        return id;
    }

    public String title() {
        return title;
    }

    public BigDecimal price() {
        return price;
    }
}
