package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.Transport;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Has a user open a page, type, click and check, against replies that come from no server. */
public final class VaadinWarmStart implements Transport {
    private static final String SHELL =
            "<!doctype html><html><head><base href='.'><meta name='_csrf' content='a'></head>";
    private static final String INIT = """
            {"appConfig": {"v-uiId": 0, "uidl": {"syncId": 0, "constants": {"c": {"}value": false}}, "changes": [
              {"node": 1, "type": "put", "feat": 0, "key": "tag", "value": "body"},
              {"node": 1, "type": "put", "feat": 4, "key": "ui-navigate", "value": "none"},
              {"node": 1, "type": "splice", "feat": 2, "index": 0, "addNodes": [2, 3]},
              {"node": 2, "type": "put", "feat": 0, "key": "tag", "value": "vaadin-text-field"},
              {"node": 2, "type": "put", "feat": 1, "key": "label", "value": "Name"},
              {"node": 2, "type": "put", "feat": 4, "key": "change", "value": "c"},
              {"node": 3, "type": "put", "feat": 0, "key": "tag", "value": "vaadin-button"},
              {"node": 3, "type": "put", "feat": 4, "key": "click", "value": "none"},
              {"node": 3, "type": "splice", "feat": 2, "index": 0, "addNodes": [4]},
              {"node": 4, "type": "put", "feat": 7, "key": "text", "value": "Save"}]}}}
            """;
    private static final String REPLY =
            "for(;;);[{\"syncId\": -1, \"execute\": [[\"Title\", \"document.title = $0\"]]}]";

    private VaadinWarmStart() {}

    public static void run() {
        UserSettings settings = new UserSettings(URI.create("http://localhost/"), true, 0);
        try (VaadinUser user = new VaadinUser(new VaadinWarmStart(), settings, name -> null)) {
            user.perform(
                    Duration.ofSeconds(10),
                    new Step(Action.OPEN, "", "start"),
                    new Step(Action.EXPECT_ROUTE, "", "start"),
                    new Step(Action.TYPE, "field \"Name\"", "Ada"),
                    new Step(Action.CLICK, "button \"Save\"", ""),
                    new Step(Action.EXPECT_TEXT, "", "Save"));
        }
    }

    @Override
    public Response send(Request request) {
        String body = switch (request.purpose()) {
            case PAGE -> SHELL;
            case INIT -> INIT;
            default -> REPLY;
        };
        return new Response(200, null, body.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void clearCookies() {}
}
