package dev.proofload.gallery.views;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.IntegerField;
import com.vaadin.flow.component.textfield.TextArea;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A job that ends in the background. Without push, its end shows with the next reply. */
@Route(value = "push", layout = Frame.class)
@PageTitle("Push")
@PermitAll
public final class PushView extends VerticalLayout {
    private final Span status = new Span("No job yet");
    private final IntegerField millis = new IntegerField("Milliseconds");
    private int jobs;

    PushView() {
        status.setId("status");
        millis.setValue(300);
        add(millis, new Button("Start job", click -> start(UI.getCurrent(), ++jobs)), status);
        add(Journal.watch("remark", new TextArea("Remark")));
    }

    private void start(UI ui, int job) {
        Journal.note("job", job);
        status.setText("Job " + job + " is running");
        CompletableFuture.delayedExecutor(millis.getValue(), TimeUnit.MILLISECONDS)
                .execute(ui.accessLater(() -> finish(ui, job), () -> {}));
    }

    private void finish(UI ui, int job) {
        status.setText("Job " + job + " is done");
        ui.getPage().executeJs("return true").then(seen -> Journal.note("shown", job));
    }
}
