package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.grid.contextmenu.GridContextMenu;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.renderer.ComponentRenderer;
import com.vaadin.flow.data.renderer.LitRenderer;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import dev.proofload.gallery.Person;
import jakarta.annotation.security.PermitAll;
import java.util.List;

/** Grids whose listeners ask which cell was hit, with rows that open details and rows that cannot be selected. */
@Route(value = "cells", layout = Frame.class)
@PermitAll
public final class CellsView extends VerticalLayout {
    private static final String CLICKED_COLUMN = "(element.getEventContext(event).column || {}).id";

    private String rightClicked = "";

    CellsView() {
        add(cells(), menus(), details(), seats());
    }

    private static <T> Grid<T> grid(String id, List<T> rows) {
        Grid<T> grid = new Grid<>();
        grid.setId(id);
        grid.setAllRowsVisible(true);
        grid.setItems(rows);
        return grid;
    }

    /** A click selects the row too. The last column has no header. */
    private static Grid<Person> cells() {
        Grid<Person> grid = grid("cells", Person.first(3));
        grid.addColumn(Person::name).setHeader("Name").setKey("name");
        grid.addColumn(Person::city).setHeader("City").setKey("city");
        grid.addColumn(person -> "Desk " + person.number()).setKey("desk");
        grid.setItemSelectableProvider(person -> person.number() != 3);
        Journal.watch("selected", grid.asSingleSelect());
        grid.addItemClickListener(click -> Journal.note(
                "clicked", click.getItem() + " " + click.getColumn().getKey()));
        grid.addItemDoubleClickListener(click ->
                Journal.note("opened", click.getItem() + " " + click.getColumn().getKey()));
        grid.addCellFocusListener(focus -> Journal.note(
                "focused", focus.getColumn().map(Grid.Column::getKey).orElse("")));
        return grid;
    }

    /** The menu is built for the column that a listener of the browser's own event saw. */
    private Grid<String> menus() {
        Grid<String> grid = grid("menus", List.of("Tea", "Coffee"));
        grid.setSelectionMode(Grid.SelectionMode.NONE);
        grid.addColumn(drink -> drink).setHeader("Drink").setId("drink");
        grid.addColumn(drink -> drink.length() + " coins").setHeader("Price").setId("price");
        grid.getElement()
                .addEventListener(
                        "contextmenu",
                        event -> rightClicked =
                                event.getEventData().get(CLICKED_COLUMN).asString())
                .addEventData(CLICKED_COLUMN);
        GridContextMenu<String> menu = grid.addContextMenu();
        menu.setDynamicContentHandler(drink -> {
            menu.removeAll();
            menu.addItem("Copy " + rightClicked, click -> Journal.note("copied", drink + " " + rightClicked));
            return true;
        });
        return grid;
    }

    private static Grid<String> details() {
        Grid<String> grid = grid("parcels", List.of("Books", "Lamp"));
        grid.setSelectionMode(Grid.SelectionMode.NONE);
        grid.addColumn(parcel -> parcel).setHeader("Parcel");
        grid.setItemDetailsRenderer(new ComponentRenderer<>(parcel -> new HorizontalLayout(
                new Span(parcel + " left the depot"),
                Journal.watch("note on " + parcel, new TextField("Note")),
                new Button("Track", click -> Journal.note("tracked", parcel)))));
        return grid;
    }

    private static Grid<String> seats() {
        Grid<String> grid = grid("seats", List.of("Window", "Middle", "Aisle"));
        grid.addColumn(seat -> seat).setHeader("Seat");
        grid.setSelectionMode(Grid.SelectionMode.MULTI);
        grid.setItemSelectableProvider(seat -> !seat.equals("Middle"));
        grid.setItemDetailsRenderer(
                LitRenderer.<String>of("<i>${item.seat} is free</i> <button @click=${hold}>Hold</button>")
                        .withProperty("seat", seat -> seat)
                        .withFunction("hold", seat -> Journal.note("held", seat)));
        Journal.watch("seats", grid.asMultiSelect());
        return grid;
    }
}
