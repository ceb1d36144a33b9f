package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.net.NetFailure;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A server whose next UIDL reply, in Vaadin 25's encoding, holds whatever a test has built since the last. */
final class FakeApp implements Transport {
    static final int BODY = 1;

    final List<Request> sent = new ArrayList<>();
    /** HTML to answer with before the app's own shell. */
    final Queue<String> pages = new ArrayDeque<>();

    NetFailure broken;
    Response canned;
    int syncId;

    private ObjectNode next = Replies.object();
    private Runnable afterReply = () -> {};
    private int nodes = BODY;

    int add(int parent, String tag, Object... properties) {
        int node = ++nodes;
        put(node, 0, "tag", tag);
        ObjectNode splice = change(parent, 2, "splice").put("index", Short.MAX_VALUE);
        splice.putArray("addNodes").add(node);
        for (int i = 0; i < properties.length; i += 2) {
            put(node, 1, (String) properties[i], properties[i + 1]);
        }
        return node;
    }

    int captioned(int parent, String tag, String caption, Object... properties) {
        int node = add(parent, tag, properties);
        put(add(node, ""), 7, "text", caption);
        return node;
    }

    int button(int parent, String caption) {
        return listen(captioned(parent, "vaadin-button", caption), "click");
    }

    /** Expressions that start with a bracket are filters. */
    int listen(int node, String event, String... expressions) {
        ObjectNode constant = next.withObjectProperty("constants").putObject(event + node);
        List.of(expressions).forEach(expression -> constant.put(expression, expression.startsWith("[")));
        return put(node, 4, event, event + node);
    }

    int put(int node, int feature, String key, Object value) {
        change(node, feature, "put").put("key", key).putPOJO("value", value);
        return node;
    }

    void script(Object... argumentsThenText) {
        ArrayNode entry = next.withArrayProperty("execute").addArray();
        List.of(argumentsThenText).forEach(entry::addPOJO);
    }

    /** Builds the reply after the next. */
    void thenReply(Runnable building) {
        afterReply = building;
    }

    void offer(int node, String method) {
        change(node, 19, "splice").putArray("add").add(method);
    }

    int styled(int node, String className) {
        change(node, 11, "splice").putArray("add").add(className);
        return node;
    }

    String lastBody() {
        return sent.get(sent.size() - 1).body().replace('"', '\'');
    }

    static Response reply(int status, String body) {
        return new Response(status, null, body.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Response send(Request request) throws NetFailure {
        sent.add(request);
        if (broken != null) {
            throw broken;
        }
        if (canned != null) {
            return canned;
        }
        return switch (request.purpose()) {
            case PAGE, LOGIN ->
                reply(200, pages.isEmpty() ? "<html><head><base href='.'></head></html>" : pages.remove());
            case DOWNLOAD -> reply(200, "the file at " + request.url());
            case INIT ->
                firstReply("{'appConfig':{'v-uiId':0,'heartbeatInterval':1,'uidl':{'syncId':0,'clientId':0,'changes':["
                        + "{'node':1,'type':'put','feat':0,'key':'tag','value':'body'},"
                        + "{'node':1,'type':'put','feat':4,'key':'ui-navigate','value':'none'}]}}}");
            case UIDL -> takeReply(request.body().contains("resynchronize"));
            default -> reply(200, "");
        };
    }

    @Override
    public void clearCookies() {}

    private Response firstReply(String body) {
        syncId = 0;
        return reply(200, body);
    }

    private Response takeReply(boolean resynchronize) {
        String body =
                next.put("syncId", ++syncId).put("resynchronize", resynchronize).toString();
        next = Replies.object();
        afterReply.run();
        afterReply = () -> {};
        return new Response(200, null, body.getBytes(StandardCharsets.UTF_8));
    }

    private ObjectNode change(int node, int feature, String type) {
        return next.withArrayProperty("changes")
                .addObject()
                .put("node", node)
                .put("feat", feature)
                .put("type", type);
    }
}
