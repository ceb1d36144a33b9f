package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.grid.contextmenu.GridContextMenu;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.renderer.LitRenderer;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import dev.proofload.gallery.Person;
import jakarta.annotation.security.PermitAll;
import java.util.List;

/** A long grid with plain, Lit and component cells, a filter under its titles, and a context menu. */
@Route(value = "grid", layout = Frame.class)
@PageTitle("Grid")
@PermitAll
public final class GridView extends VerticalLayout {
    private static final List<Person> PEOPLE = Person.first(6000);

    private final Grid<Person> grid = new Grid<>();

    GridView() {
        grid.setId("people");
        grid.addColumn(Person::number).setHeader("Number").setKey("number").setSortable(true);
        Grid.Column<Person> name = grid.addColumn(Person::name).setHeader("Name");
        grid.addColumn(LitRenderer.<Person>of("<b>${item.city}</b> <button @click=${visit}>Visit</button>")
                        .withProperty("city", Person::city)
                        .withFunction("visit", person -> Journal.note("visit", person)))
                .setHeader("City");
        grid.addComponentColumn(person -> new Button("Greet", click -> Journal.note("greet", person)))
                .setHeader("Actions");
        grid.setItems(PEOPLE);
        TextField filter = new TextField();
        filter.setPlaceholder("Filter by name");
        filter.addValueChangeListener(change ->
                grid.getListDataView().setFilter(person -> person.name().contains(change.getValue())));
        grid.appendHeaderRow().getCell(name).setComponent(Journal.watch("filter", filter));
        Journal.watch("selected", grid.asSingleSelect());
        grid.addItemDoubleClickListener(click -> Journal.note("opened", click.getItem()));
        grid.addSortListener(sort -> sort.getSortOrder()
                .forEach(order -> Journal.note("sort", order.getSorted().getKey() + " " + order.getDirection())));
        GridContextMenu<Person> menu = grid.addContextMenu();
        menu.addItem("Archive", click -> Journal.note("archive", click.getItem().orElse(null)));
        menu.addItem("Send")
                .getSubMenu()
                .addItem(
                        "By post", click -> Journal.note("post", click.getItem().orElse(null)));
        add(grid);
    }
}
