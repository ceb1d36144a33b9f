package dev.proofload.bookstore.data;

import jakarta.persistence.CollectionTable;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

@Entity
public class BookOrder {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    @ManyToOne(optional = false)
    private Customer customer = new Customer();

    @ElementCollection
    @CollectionTable(name = "order_line", joinColumns = @JoinColumn(name = "order_id"))
    @OrderColumn(name = "line_index")
    private List<OrderLine> lines = new ArrayList<>();

    private String note = "";
    private BigDecimal total = BigDecimal.ZERO;
    private String createdBy = "";

    protected BookOrder() {}

    public BookOrder(Customer customer, List<OrderLine> lines, String note, String createdBy) {
        this.customer = customer;
        this.lines = new ArrayList<>(lines);
        this.note = note;
        this.total = lines.stream().map(OrderLine::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
        this.createdBy = createdBy;
    }

    public long id() {
        return id;
    }

    /** The number that people see. */
    public String number() {
        return String.format(Locale.ROOT, "A-%06d", id);
    }

    public Customer customer() {
        return customer;
    }

    public List<OrderLine> lines() {
        return lines;
    }

    public String note() {
        return note;
    }

    public BigDecimal total() {
        return total;
    }

    public String createdBy() {
        return createdBy;
    }
}
