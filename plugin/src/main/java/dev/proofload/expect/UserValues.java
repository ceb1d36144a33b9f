package dev.proofload.expect;

import dev.proofload.settings.template.Variables;
import java.util.List;

/** One user's variables, which checks read and {@code keep} sets. */
public interface UserValues extends Variables {
    void keep(String name, String value);

    /** Replaces the items that a loop over this name visits. */
    void keepItems(String name, List<String> items);

    /** Masks the value from here on. */
    void hide(String secret);
}
