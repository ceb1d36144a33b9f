package dev.proofload.gallery.views;

import com.vaadin.flow.component.dnd.DragSource;
import com.vaadin.flow.component.dnd.DropEffect;
import com.vaadin.flow.component.dnd.DropTarget;
import com.vaadin.flow.component.dnd.EffectAllowed;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.grid.dnd.GridDropLocation;
import com.vaadin.flow.component.grid.dnd.GridDropMode;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.ArrayList;
import java.util.List;

/** Cards to drag between lanes, and rows to drag within a grid and out of it. With {@code stuck} in its name an account moves nothing. */
@Route(value = "board", layout = Frame.class)
@PermitAll
public final class BoardView extends VerticalLayout {
    private final List<String> songs = new ArrayList<>(List.of("Intro", "Ballad", "Anthem", "Encore"));
    private List<String> dragged = List.of();

    BoardView() {
        VerticalLayout open = lane("Open");
        open.add(card("Write"), card("Review"), new Span("Pinned"));
        Div bin = new Div("Bin");
        DropTarget.create(bin).addDropListener(drop -> Journal.note("binned", dragged));
        add(new HorizontalLayout(open, lane("Done"), bin), playlist());
    }

    private static Span card(String title) {
        Span card = new Span(title);
        DragSource<Span> source = DragSource.create(card);
        source.setDragData(title);
        source.setEffectAllowed(EffectAllowed.MOVE);
        source.addDragEndListener(end -> Journal.note("released", title + " " + end.getDropEffect()));
        return card;
    }

    private static VerticalLayout lane(String title) {
        VerticalLayout lane = new VerticalLayout(new H2(title));
        lane.setWidth("200px");
        DropTarget<VerticalLayout> target = DropTarget.create(lane);
        target.setDropEffect(DropEffect.MOVE);
        target.addDropListener(drop -> {
            if (!Journal.user().contains("stuck")) {
                drop.getDragSourceComponent().ifPresent(lane::add);
                Journal.note("moved", drop.getDragData().orElse(null) + " to " + title + " " + drop.getEffectAllowed());
            }
        });
        return lane;
    }

    private Grid<String> playlist() {
        Grid<String> grid = new Grid<>();
        grid.setId("playlist");
        grid.setAllRowsVisible(true);
        grid.addColumn(song -> song).setHeader("Song");
        grid.setItems(songs);
        grid.setRowsDraggable(true);
        grid.setDragFilter(song -> !song.equals("Encore"));
        grid.setDragDataGenerator("text", song -> "song " + song);
        grid.addDragStartListener(start -> {
            dragged = start.getDraggedItems();
            grid.setDropMode(GridDropMode.BETWEEN);
        });
        grid.addDragEndListener(end -> {
            dragged = List.of();
            grid.setDropMode(null);
        });
        grid.addDropListener(drop -> {
            String target = drop.getDropTargetItem().orElseThrow();
            if (!dragged.contains(target) && !Journal.user().contains("stuck")) {
                songs.removeAll(dragged);
                songs.addAll(
                        songs.indexOf(target) + (drop.getDropLocation() == GridDropLocation.BELOW ? 1 : 0), dragged);
                grid.getDataProvider().refreshAll();
                Journal.note("order", drop.getDataTransferText() + " " + songs);
            }
        });
        return grid;
    }
}
