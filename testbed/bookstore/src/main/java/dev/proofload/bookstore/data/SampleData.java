package dev.proofload.bookstore.data;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Fills an empty database before the server opens its port: the accounts user1 to user1000 (passwords book-1 to
 * book-1000), customers, products, and earlier orders created by "import".
 */
@Component
@DependsOnDatabaseInitialization
class SampleData implements InitializingBean {
    private static final int ACCOUNTS = 1000;
    private static final int EARLIER_ORDERS = 300;
    private static final List<String> SHOP_NAMES = List.of(
            "Alder", "Birch", "Cedar", "Dune", "Elm", "Fern", "Grove", "Heath", "Iris", "Juniper", "Kestrel", "Larch");
    private static final List<String> SHOP_KINDS = List.of(
            "Books",
            "Library",
            "Academy",
            "College",
            "Press",
            "Reading Room",
            "School",
            "Archive",
            "Institute",
            "Museum");
    private static final List<String> CITIES = List.of("Bergen", "Cork", "Graz", "Lyon", "Porto", "Tartu", "Turku");
    private static final List<String> QUALITIES = List.of(
            "Silent", "Distant", "Hidden", "Golden", "Frozen", "Patient", "Restless", "Narrow", "Last", "Second");
    private static final List<String> SUBJECTS = List.of(
            "Harbour", "Orchard", "Compass", "Lantern", "Winter", "Bridge", "Island", "Letter", "River", "Garden");

    private final JdbcTemplate database;
    private final TransactionTemplate transactions;
    private final PasswordEncoder passwords;

    SampleData(JdbcTemplate database, TransactionTemplate transactions, PasswordEncoder passwords) {
        this.database = database;
        this.transactions = transactions;
        this.passwords = passwords;
    }

    @Override
    public void afterPropertiesSet() {
        if (database.queryForList("select username from account fetch first row only")
                .isEmpty()) {
            transactions.executeWithoutResult(transaction -> fill());
        }
    }

    private void fill() {
        int customers = SHOP_NAMES.size() * SHOP_KINDS.size();
        insert("account values (?, ?)", ACCOUNTS, n -> List.of("user" + n, passwords.encode("book-" + n)));
        insert(
                "customer values (?, ?, ?)",
                customers,
                n -> List.of(n, pair(SHOP_NAMES, SHOP_KINDS, n), CITIES.get(n % CITIES.size())));
        insert(
                "product values (?, ?, ?)",
                QUALITIES.size() * SUBJECTS.size(),
                n -> List.of(n, "The " + pair(QUALITIES, SUBJECTS, n), BigDecimal.valueOf(750 + n % 20 * 100L, 2)));
        insert(
                "book_order (customer_id, note, total, created_by) select ?, '', price, 'import' from product where id = 1",
                EARLIER_ORDERS,
                n -> List.of(1 + n % customers));
        database.update("insert into order_line select id, 0, 1, 1 from book_order");
    }

    private void insert(String into, int rows, IntFunction<List<?>> row) {
        database.batchUpdate(
                "insert into " + into,
                IntStream.rangeClosed(1, rows)
                        .mapToObj(n -> row.apply(n).toArray())
                        .toList());
    }

    private static String pair(List<String> first, List<String> second, int number) {
        return first.get((number - 1) % first.size()) + " " + second.get((number - 1) / first.size());
    }
}
