package dev.proofload.settings;

/** An element's fields, as a run or a panel's preview has them. */
public interface Settings {

    /** Throws {@link BadInputException} when the field's text cannot be used. */
    <T> T get(Field<T> field);
}
