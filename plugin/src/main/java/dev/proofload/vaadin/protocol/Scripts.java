package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.browser.BrowserWindow;
import dev.proofload.vaadin.browser.Operation;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Does what the server's scripts would do in a browser, and tells the page of those that it does not understand. */
final class Scripts {
    /** Vaadin's wrappers around a script, and what only sets a component up, draws it or moves the focus. */
    private static final Pattern WITHOUT_EFFECT = Pattern.compile(
            "(Promise\\.resolve|then|apply|\\$\\d+|setTimeout|requestAnimationFrame|queueMicrotask|dispatchEvent|Object\\.assign"
                    + "|console\\.\\w+|.*\\$server\\[]|Vaadin\\..*(init|patch|update|register|[sS]et|flash)\\w*|Vaadin\\..*\\.getByNodeId"
                    + "|(.*\\.)?(scroll\\w*|focus|blur|(add|remove)EventListener|requestContentUpdate|recalculateColumnWidths"
                    + "|stopApplication|serverPaused|clearFileList|_updateOrders|(set|remove)Property|setDefault\\w+Delay)"
                    + "|.*\\.\\$contextMenuTargetConnector\\.\\w+"
                    + "|.*\\.\\$connector\\.(reset|ensureHierarchy|setSorterDirections|setFooterRenderer|generateItems|updateI18n|setLocale"
                    + "|setPlaceholderItem|updateUniqueItemIdPath))\\(\\)"
                    + "|(Vaadin\\b.*|.*\\.style\\b.*|(.*\\.)?(_\\w+|renderer|generator|i18n|invalid|disabled|listenOn|files|maxFiles"
                    + "|scroll\\w+|dir|default\\w+Delay|\\w+Renderer)) = \\.\\.\\.");

    private static final Memo<Boolean> IS_WITHOUT_EFFECT = new Memo<>(WITHOUT_EFFECT.asMatchPredicate()::test);

    private final Ui ui;
    private final Location location;
    private final Script script;
    private JsonNode result = NullNode.getInstance();

    private Scripts(Ui ui, Script script) {
        this.ui = ui;
        this.location = ui.location();
        this.script = script;
    }

    static void run(Ui ui, JsonNode entry) {
        Scripts run = new Scripts(ui, new Script(ui.tree(), entry));
        boolean understood = true;
        for (Operation operation : run.script.operations()) {
            if (!run.perform(operation) && understood && !IS_WITHOUT_EFFECT.of(operation.toString())) {
                understood = false;
                ui.noteUnknownScript(StringUtils.abbreviate(operation.toString(), 80));
            }
        }
        JsonNode channel = run.script.resultChannel();
        if (!channel.isMissingNode()) {
            ui.answer(channel, Replies.array().add(run.result));
        }
    }

    private boolean perform(Operation operation) {
        if (operation.type() == Operation.Type.READ) {
            return read(operation.path());
        }
        Node element = script.element(operation);
        if (element != null) {
            return operation.type() == Operation.Type.CALL ? callOn(element, operation) : assign(element, operation);
        }
        // What was meant for an element that has gone since changes nothing.
        return operation.receiver().startsWith("$")
                || (operation.receiver().startsWith("this")
                        && script.valueOf("this").has(Replies.NODE))
                || onWindow(operation)
                || onHistory(operation)
                || onStorage(operation);
    }

    private boolean read(String path) {
        switch (path) {
            case "location.href" -> result = TextNode.valueOf(location.url().toString());
            case "innerWidth" -> result = IntNode.valueOf(BrowserWindow.WIDTH);
            case "innerHeight" -> result = IntNode.valueOf(BrowserWindow.HEIGHT);
            case "true" -> result = BooleanNode.TRUE;
            default -> {
                return script.resultChannel().isMissingNode();
            }
        }
        return true;
    }

    private boolean callOn(Node element, Operation call) {
        if (call.receiver().endsWith(".$connector")) {
            return new ComponentData(ui, script).call(element, call);
        }
        String name = call.name();
        if (name.equals("serverConnected")) {
            location.endNavigation(script.value(call, 0).asBoolean());
        } else if (name.equals("updateOpenOn")) {
            element.assume(Ui.MENU_OPENS_ON, script.value(call, 0));
        } else if (name.equals("click") && element.hasAttribute("href")) {
            ui.offerFile(location.resolve(element.attribute("href")));
        } else if (element.tag().equals("jmix-timer") && (name.equals("start") || name.equals("stop"))) {
            element.assume(Ui.TIMER_RUNS, BooleanNode.valueOf(name.equals("start")));
            ui.tree().touch();
            if (name.equals("stop")) {
                ui.fire(element, "jmix-timer-stop");
            }
        } else {
            return false;
        }
        return true;
    }

    private boolean assign(Node element, Operation assignment) {
        JsonNode value = script.value(assignment, 0);
        if (element.tag().equals("vaadin-popover") && assignment.name().equals("target")) {
            element.assume(
                    Ui.POPOVER_TARGET, IntNode.valueOf(value.path(Replies.NODE).asInt()));
            ui.tree().touch();
        } else if (element.tag().equals("vaadin-markdown") && assignment.name().equals("content")) {
            String kept = assignment.type() == Operation.Type.APPEND ? element.setting("textContent") : "";
            element.assume("textContent", TextNode.valueOf(kept + value.asText("")));
        } else {
            return false;
        }
        return true;
    }

    private boolean onWindow(Operation operation) {
        JsonNode first = script.value(operation, 0);
        Node component = script.node(first);
        switch (operation.path()) {
            case "document.title" -> location.setTitle(first.asText(""));
            case "location.reload" -> ui.leaveFor(location.url());
            case "Vaadin.Flow.getBrowserDetailsParameters" ->
                result = location.window().details();
            case "CustomEvent" -> {
                return announce(operation);
            }
            case "open" -> {
                return open(operation);
            }
            default -> {
                if (component != null && operation.name().equals("setLitRenderer")) {
                    new ComponentData(ui, script).setRenderer(component, operation);
                    return true;
                }
                return component != null
                        && operation.receiver().endsWith("messageListConnector")
                        && new ComponentData(ui, script).changeMessages(component, operation);
            }
        }
        return true;
    }

    /** A move that waits for the server never ends once the session has, so a browser then reloads the old address. */
    private boolean announce(Operation event) {
        String name = script.value(event, 0).asText();
        boolean asksServer = script.value(event, 4).asBoolean();
        if (name.equals("vaadin-navigate") && !(asksServer && ui.isExpired())) {
            location.moveTo(
                    script.value(event, 2).asText("."), script.value(event, 3).asBoolean());
            if (asksServer) {
                ui.navigate(location.url(), "client");
            }
        }
        return name.startsWith("vaadin-navigat") || name.equals("vaadin-redirect-pending");
    }

    /** Only Flow's own script is known to lead to a page; one that an app wrote for this tab may lead to a file. */
    private boolean open(Operation call) {
        JsonNode reference = script.value(call, 0);
        boolean inThisTab = script.value(call, 1).asText().equals("_self");
        if (!reference.isTextual()) {
            return false;
        }
        URI address = location.resolve(reference.asText());
        boolean ofFlow = call.values().equals(List.of("$0", "$1"));
        if (inThisTab && ofFlow && !address.toString().contains("/VAADIN/dynamic/")) {
            ui.leaveFor(address);
        } else {
            ui.offerFile(address);
        }
        return ofFlow || !inThisTab;
    }

    private boolean onHistory(Operation call) {
        switch (call.path()) {
            case "history.pushState", "history.replaceState" ->
                location.moveTo(
                        script.value(call, Math.max(0, call.values().size() - 1))
                                .asText(""),
                        call.name().equals("replaceState"));
            case "history.back" -> go(-1);
            case "history.forward" -> go(1);
            case "history.go" -> {
                if (call.values().contains(Operation.COMPUTED)) {
                    return false;
                }
                go(script.value(call, 0).asInt());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void go(int steps) {
        location.window().noteScriptedMove(steps);
        ui.goInHistory(steps);
    }

    /** Flow's {@code WebStorage} names the storage in a parameter: {@code window[$0]}. */
    private boolean onStorage(Operation call) {
        String parameter = call.receiver().contains("window[")
                ? StringUtils.substringBetween(call.receiver(), "window[", "]")
                : null;
        String storage =
                parameter == null ? call.receiver() : script.valueOf(parameter).asText();
        if (!(storage.equals("localStorage") || storage.equals("sessionStorage"))
                || call.values().contains(Operation.COMPUTED)) {
            return false;
        }
        BrowserWindow window = location.window();
        String key = script.value(call, 0).asText();
        switch (call.name()) {
            case "getItem" -> {
                String stored = window.getItem(storage, key);
                result = stored == null ? NullNode.getInstance() : TextNode.valueOf(stored);
            }
            case "setItem" -> window.setItem(storage, key, script.value(call, 1).asText());
            case "removeItem" -> window.setItem(storage, key, null);
            case "clear" -> window.clear(storage);
            default -> {
                return false;
            }
        }
        return true;
    }
}
