package dev.proofload.gallery;

import com.vaadin.flow.component.ComponentUtil;
import com.vaadin.flow.component.HasValue;
import com.vaadin.flow.component.UI;
import java.security.Principal;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What each user's listeners saw, a line each, such as {@code city=Cork}. Safe for any thread. */
@RestController
public final class Journal {
    private static final String USER = "journal.user";
    private static final Map<String, Queue<String>> LINES = new ConcurrentHashMap<>();

    static void assign(UI ui, String user) {
        ComponentUtil.setData(ui, USER, user);
    }

    /** The user of the page whose listener is running. */
    public static String user() {
        return (String) ComponentUtil.getData(UI.getCurrent(), USER);
    }

    public static void note(String name, @Nullable Object value) {
        note(user(), name, value);
    }

    /** A set is sorted, so that the line does not depend on its order. */
    public static void note(String user, String name, @Nullable Object value) {
        Object shown = value instanceof Set<?> set
                ? set.stream().map(String::valueOf).sorted().toList()
                : value;
        LINES.computeIfAbsent(user, absent -> new ConcurrentLinkedQueue<>()).add(name + "=" + shown);
    }

    /** Notes each value that the user gives the field. */
    public static <F extends HasValue<?, ?>> F watch(String name, F field) {
        field.addValueChangeListener(change -> {
            if (change.isFromClient()) {
                note(name, change.getValue());
            }
        });
        return field;
    }

    @GetMapping(path = "/journal/{user}", produces = "text/plain;charset=UTF-8")
    String read(@PathVariable String user) {
        return String.join("\n", LINES.getOrDefault(user, new ConcurrentLinkedQueue<>()));
    }

    /** A plain request that needs the session. */
    @GetMapping(path = "/api/me", produces = "text/plain;charset=UTF-8")
    String me(Principal principal) {
        note(principal.getName(), "api", "me");
        return principal.getName();
    }
}
