package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.notification.NotificationVariant;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.provider.QuerySortOrder;
import com.vaadin.flow.data.provider.SortDirection;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A list to add to, change, filter, sort and delete from. A word in the account's name plants a fault or changes the data:
 * {@code refused}, {@code unsaved}, {@code stuck}, {@code unfinished}, {@code undeleted}, {@code unfiltered}, {@code unsorted},
 * {@code throwing}, {@code crowded} (500 more rows) and {@code slow} (100 ms for each page but the first).
 */
@Route(value = "tasks", layout = Frame.class)
@PermitAll
public final class TasksView extends VerticalLayout {
    private static final AtomicInteger NUMBERS = new AtomicInteger(1000);

    private record Task(int number, String title, String state, int cost) {}

    private final String user = Journal.user();
    private final List<Task> tasks = new ArrayList<>();
    private final Grid<Task> grid = new Grid<>();
    private final TextField filter = new TextField("Filter");

    TasksView() {
        tasks.add(new Task(1, "Paint the fence", "Open", 90));
        tasks.add(new Task(2, "Buy nails", "Done", 5));
        tasks.add(new Task(3, "Mend the roof", "Open", 1200));
        for (int i = 0; has("crowded") && i < 500; i++) {
            tasks.add(new Task(4 + i, "Chore " + i, "Open", i));
        }
        grid.addColumn(Task::number).setHeader("Number");
        grid.addColumn(Task::title).setHeader("Title").setSortProperty("title");
        grid.addColumn(Task::state).setHeader("State");
        grid.addColumn(task -> String.format(Locale.US, "$%,d.00", task.cost()))
                .setHeader("Cost")
                .setSortProperty("cost");
        grid.addComponentColumn(task -> new HorizontalLayout(
                        new Button("Finish", click -> finish(task)), new Button("Delete", click -> delete(task))))
                .setHeader("Actions");
        grid.setItems(query -> page(query.getOffset(), query.getLimit(), query.getSortOrders()), query ->
                (int) matching().count());
        filter.addValueChangeListener(change -> refresh());
        add(
                new HorizontalLayout(
                        filter,
                        new Button("New", click -> askForTitle()),
                        new Button("Archive", click -> refuse("Nothing to archive")),
                        new Button("Ping", click -> ping())),
                grid);
    }

    private boolean has(String word) {
        return user.contains(word);
    }

    private Stream<Task> matching() {
        return tasks.stream().filter(task -> has("unfiltered") || task.title().contains(filter.getValue()));
    }

    private Stream<Task> page(int offset, int limit, List<QuerySortOrder> orders) {
        if (offset > 0) {
            Journal.note(user, "page", offset);
            LockSupport.parkNanos(has("slow") ? 100_000_000 : 0);
        }
        Stream<Task> rows = matching();
        if (!orders.isEmpty() && !has("unsorted")) {
            Comparator<Task> order = orders.get(0).getSorted().equals("cost")
                    ? Comparator.comparing(Task::cost)
                    : Comparator.comparing(Task::title);
            rows = rows.sorted(orders.get(0).getDirection() == SortDirection.ASCENDING ? order : order.reversed());
        }
        return rows.skip(offset).limit(limit);
    }

    private void askForTitle() {
        TextField title = new TextField("Title");
        Dialog dialog = new Dialog(title);
        dialog.setHeaderTitle("New task");
        dialog.add(new Button("Save", click -> save(title.getValue(), dialog)));
        dialog.open();
    }

    private void save(String title, Dialog dialog) {
        if (has("refused")) {
            refuse("Task 0 could not be saved");
            return;
        }
        Task task = new Task(NUMBERS.incrementAndGet(), title, "Open", 10);
        if (!has("unsaved")) {
            tasks.add(task);
            Journal.note("added", title);
        }
        Notification.show("Task " + task.number() + " saved");
        dialog.setOpened(has("stuck"));
        refresh();
    }

    private void finish(Task task) {
        if (!has("unfinished")) {
            tasks.replaceAll(
                    each -> each.equals(task) ? new Task(task.number(), task.title(), "Done", task.cost()) : each);
            Journal.note("finished", task.title());
        }
        refresh();
    }

    private void delete(Task task) {
        if (!has("undeleted")) {
            tasks.remove(task);
            Journal.note("deleted", task.title());
        }
        Notification.show("Task " + task.number() + " deleted");
        refresh();
    }

    private void ping() {
        if (has("throwing")) {
            throw new IllegalStateException("Planted fault: ping " + NUMBERS.incrementAndGet() + " got no answer");
        }
        Journal.note("ping", "sent");
    }

    private static void refuse(String reason) {
        Notification.show(reason).addThemeVariants(NotificationVariant.LUMO_ERROR);
    }

    private void refresh() {
        grid.getDataProvider().refreshAll();
    }
}
