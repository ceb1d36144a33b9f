package dev.proofload.cli.convert;

import java.util.List;
import java.util.Set;

/** One kind of file that {@code convert} takes. */
interface InputKind {
    /** For messages, such as "a recording of a Vaadin app". */
    String description();

    boolean recognises(ConvertInput input);

    /** The options that it serves, beside {@code -o}, {@code --force} and the encoding. Any other is refused. */
    Set<String> options();

    /** Writes the plan from inputs that are all of this kind, says what it did, and returns the exit status. */
    int convert(List<ConvertInput> inputs, ConvertOptions options);
}
