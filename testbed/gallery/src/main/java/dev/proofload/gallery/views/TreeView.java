package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.treegrid.TreeGrid;
import com.vaadin.flow.component.virtuallist.VirtualList;
import com.vaadin.flow.data.renderer.ComponentRenderer;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import dev.proofload.gallery.Person;
import jakarta.annotation.security.PermitAll;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A tree grid, and a virtual list. */
@Route(value = "tree", layout = Frame.class)
@PageTitle("Tree")
@PermitAll
public final class TreeView extends VerticalLayout {
    private static final Map<String, List<String>> PARTS = Map.of(
            "Europe", List.of("Ireland", "Norway"),
            "Ireland", List.of("Cork", "Galway"),
            "Islands",
                    IntStream.rangeClosed(1, 120)
                            .mapToObj(number -> "Island " + number)
                            .toList());

    TreeView() {
        TreeGrid<String> tree = new TreeGrid<>();
        tree.setId("places");
        tree.addHierarchyColumn(place -> place).setHeader("Place");
        tree.addColumn(String::length).setHeader("Letters");
        tree.setItems(List.of("Europe", "Islands", "Antarctica"), place -> PARTS.getOrDefault(place, List.of()));
        tree.addExpandListener(expand -> Journal.note("expanded", Set.copyOf(expand.getItems())));
        tree.addCollapseListener(collapse -> Journal.note("collapsed", Set.copyOf(collapse.getItems())));
        Journal.watch("place", tree.asSingleSelect());
        VirtualList<Person> list = new VirtualList<>();
        list.setId("callers");
        list.setHeight("200px");
        list.setRenderer(new ComponentRenderer<>(person ->
                new Div(new Span(person.name()), new Button("Call", click -> Journal.note("call", person)))));
        list.setItems(Person.first(300));
        add(tree, list);
    }
}
