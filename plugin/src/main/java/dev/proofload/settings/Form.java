package dev.proofload.settings;

import java.util.List;
import java.util.stream.Stream;

/** What a person sees of an element: its title in the menu, what it is for, and its fields in order. */
public record Form(String title, String help, List<Field<?>> fields) {

    public static Form of(String title, String help, Field<?>... fields) {
        return new Form(title, help, List.of(fields));
    }

    /** The same, with more fields at its end. */
    public Form with(List<Field<?>> more) {
        return new Form(
                title, help, Stream.concat(fields.stream(), more.stream()).toList());
    }
}
