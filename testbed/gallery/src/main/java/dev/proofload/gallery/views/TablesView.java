package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.grid.editor.Editor;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.binder.Binder;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import dev.proofload.gallery.Person;
import jakarta.annotation.security.PermitAll;
import java.util.List;

/** Grids with several selected rows, with an editor, and with no count of their rows. */
@Route(value = "tables", layout = Frame.class)
@PageTitle("Tables")
@PermitAll
public final class TablesView extends VerticalLayout {
    TablesView() {
        add(team(), stock(), uncounted());
    }

    private static Grid<Person> team() {
        Grid<Person> grid = new Grid<>();
        grid.setId("team");
        grid.addColumn(Person::name).setHeader("Member");
        grid.setItems(Person.first(4));
        grid.setAllRowsVisible(true);
        grid.setSelectionMode(Grid.SelectionMode.MULTI);
        Journal.watch("team", grid.asMultiSelect());
        return grid;
    }

    private static Grid<StringBuilder> stock() {
        Grid<StringBuilder> grid = new Grid<>();
        grid.setId("stock");
        grid.setAllRowsVisible(true);
        grid.setSelectionMode(Grid.SelectionMode.NONE);
        TextField article = new TextField();
        Binder<StringBuilder> binder = new Binder<>();
        binder.bind(article, StringBuilder::toString, (row, text) -> row.replace(0, row.length(), text));
        Editor<StringBuilder> editor = grid.getEditor().setBinder(binder).setBuffered(true);
        editor.addSaveListener(save -> Journal.note("article", save.getItem()));
        grid.addColumn(StringBuilder::toString).setHeader("Article").setEditorComponent(article);
        grid.addComponentColumn(row -> new Button("Edit", click -> editor.editItem(row)))
                .setEditorComponent(new Button("Save", click -> editor.save()));
        grid.setItems(List.of(new StringBuilder("Bolt"), new StringBuilder("Nut")));
        return grid;
    }

    private static Grid<Person> uncounted() {
        Grid<Person> grid = new Grid<>();
        grid.setId("visitors");
        grid.addColumn(person -> "Visitor " + person.number()).setHeader("Visitor");
        grid.setItems(
                query -> Person.first(330).stream().skip(query.getOffset()).limit(query.getLimit()));
        grid.setSelectionMode(Grid.SelectionMode.NONE);
        grid.addItemClickListener(
                click -> Journal.note("visitor", click.getItem().number()));
        return grid;
    }
}
