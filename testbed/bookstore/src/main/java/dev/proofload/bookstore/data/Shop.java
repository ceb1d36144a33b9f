package dev.proofload.bookstore.data;

import dev.proofload.bookstore.Fault;
import dev.proofload.bookstore.Faults;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.TypedQuery;
import java.util.List;
import java.util.Locale;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Everything the views read and write. Thread-safe. */
@Service
public class Shop {
    private final EntityManager entities;
    private final TransactionTemplate transactions;
    private final Faults faults;
    private final Timer saving;

    Shop(EntityManagerFactory factory, TransactionTemplate transactions, Faults faults, MeterRegistry meters) {
        this.entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
        this.transactions = transactions;
        this.faults = faults;
        this.saving = Timer.builder("bookstore.order.save")
                .description("Time to store an order, commit included")
                .register(meters);
    }

    public List<BookOrder> ordersNewestFirst(int offset, int limit) {
        String query = "from BookOrder o join fetch o.customer order by o.id desc";
        return page(entities.createQuery(query, BookOrder.class), offset, limit);
    }

    public int orderCount() {
        return Math.toIntExact(entities.createQuery("select count(*) from BookOrder", Long.class)
                .getSingleResult());
    }

    public List<Customer> customers(String namePart, int offset, int limit) {
        String query = "from Customer where locate(:part, lower(name)) > 0 order by id";
        return page(entities.createQuery(query, Customer.class).setParameter("part", lower(namePart)), offset, limit);
    }

    public Customer customer(long id) {
        return entities.find(Customer.class, id);
    }

    public List<Product> products(String titlePart, int offset, int limit) {
        String query = "from Product where locate(:part, lower(title)) > 0 order by id";
        return page(entities.createQuery(query, Product.class).setParameter("part", lower(titlePart)), offset, limit);
    }

    public void save(BookOrder order) {
        saving.record(() -> transactions.executeWithoutResult(transaction -> {
            entities.persist(order);
            if (faults.strikes(Fault.SAVE_LOST)) {
                transaction.setRollbackOnly();
            }
        }));
    }

    private static <T> List<T> page(TypedQuery<T> query, int offset, int limit) {
        return query.setFirstResult(offset).setMaxResults(limit).getResultList();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
