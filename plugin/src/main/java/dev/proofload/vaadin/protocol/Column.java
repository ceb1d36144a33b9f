package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** What scripts have said about a grid column; none of it is in the state tree. */
public final class Column {
    private String headerText = "";
    private @Nullable Node headerComponent;
    private String sortPath = "";
    private @Nullable Renderer renderer;

    /** A Lit template. A row holds its values under {@code prefix}, and its functions are called on the channel. */
    public record Renderer(String template, JsonNode channel, String prefix) {}

    public String headerText() {
        return headerText;
    }

    public @Nullable Node headerComponent() {
        return headerComponent;
    }

    /** Empty when the column cannot be sorted. */
    public String sortPath() {
        return sortPath;
    }

    public @Nullable Renderer renderer() {
        return renderer;
    }

    void setHeader(String text, @Nullable Node component, String sortPath) {
        this.headerText = text;
        this.headerComponent = component;
        this.sortPath = sortPath;
    }

    void setRenderer(Renderer renderer) {
        this.renderer = renderer;
    }
}
