package dev.proofload.vaadin.recording.gestures;

import dev.proofload.har.Encoded;
import dev.proofload.har.RecordedRequest;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Downloads;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Redaction;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.StableText;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Drafts the steps by which a user goes from one view or page to another, or moves a file. */
public final class Navigations {
    /** Playwright does not record the body, which is where Vaadin 24 has the name. */
    public static final String UNNAMED_FILE = "upload.bin";

    private static final Pattern FILE_NAME = Pattern.compile("filename=\"([^\"]+)\"");

    private final Ui ui;
    private final Drafts drafts;
    private final Wording wording;
    private final Locators locators;
    private boolean byRouterLink;

    /** The step during which a script went through the history. */
    private @Nullable Draft scripted;

    /** A download that only its click, or only its request, has told of so far. */
    private @Nullable Draft halfSeen;

    private boolean seenByClick;

    Navigations(Ui ui, Drafts drafts, Wording wording) {
        this.ui = ui;
        this.drafts = drafts;
        this.wording = wording;
        this.locators = new Locators(ui, wording.stable());
    }

    /** With no trigger it is the page's first view; to where the page already is, it follows the server's forward. */
    void navigate(String route, String query, String trigger) {
        String reference =
                route.replaceFirst("^/+", "") + (query.isEmpty() ? "" : "?" + query.replaceFirst("^\\?", ""));
        URI address = ui.location().resolve("./" + reference);
        byRouterLink = trigger.equals("link");
        int scriptedSteps = ui.location().window().takeScriptedMove();
        if (scriptedSteps != 0 && !trigger.isEmpty()) {
            scripted = drafts.last(last -> true).orElse(null);
            return; // The page has begun that move already, and so will a replay.
        }
        if (trigger.equals("history")) {
            goInHistory(address);
            return;
        }
        if (!trigger.isEmpty() && !address.equals(ui.location().url()) && !clickLinkTo(address)) {
            drafts.add(byRoute(Action.NAVIGATE, reference));
        }
        ui.navigate(address, trigger);
    }

    private void goInHistory(URI address) {
        int steps = ui.location().window().history().stepsTo(entry -> sameAddress(entry, address));
        boolean afterScript =
                steps <= 0 && drafts.last(last -> last.equals(scripted)).isPresent();
        String pages = Math.abs(steps) > 1 || afterScript ? Integer.toString(Math.max(1, Math.abs(steps))) : "";
        drafts.add(new Draft(steps > 0 ? Action.FORWARD : Action.BACK, "", pages, ""));
        if (steps != 0 && ui.location().window().history().isOfThisPage(steps)) {
            ui.goInHistory(steps);
        } else {
            ui.navigate(address, "history");
        }
    }

    /** False unless the click is in a link to a file. Not every recorder keeps the request for that file. */
    boolean clickFileLink(Node clicked) {
        Node link = Downloads.linkAround(clicked);
        if (link != null) {
            boolean requested = !seenByClick && drafts.withdraw(last -> isHalfSeen(last, link));
            Optional<Draft> draft = drafts.add(Action.DOWNLOAD, clicked, locators, "");
            halfSeen = requested ? null : draft.orElse(null);
            seenByClick = true;
        }
        return link != null;
    }

    private boolean isHalfSeen(Draft draft, Node link) {
        return draft.equals(halfSeen) && draft.node != null && draft.node.isWithin(link);
    }

    public Draft byRoute(Action action, String reference) {
        String route = StringUtils.substringBefore(reference, "?");
        if (StableText.hasDigit(reference)) {
            drafts.note("The address " + wording.routePattern(route)
                    + " was entered with a number in it, which is kept as recorded.");
        }
        Redaction redaction = new Redaction(wording, Set.of());
        String value = redaction.path(route) + redaction.encoded(reference.substring(route.length()));
        return new Draft(action, "", value, wording.routePattern(route));
    }

    /** False when no link on screen leads there. A link that has a listener too has been clicked already. */
    public boolean clickLinkTo(URI address) {
        Optional<Node> link = linkTo(address);
        link.filter(found -> drafts.last(last -> last.node != null
                                && last.node.isWithin(found)
                                && last.checks.isEmpty()
                                && last.node.listensTo("click"))
                        .isEmpty())
                .ifPresent(found -> drafts.add(Action.CLICK, found, locators, ""));
        return link.isPresent();
    }

    public void logIn(String username, String password) {
        wording.account(username, password);
        // A form with both a listener and an action reports one login twice.
        if (drafts.last(last -> last.is(Action.LOG_IN) && ui.tree().root().equals(last.node))
                .isEmpty()) {
            if (drafts.withdraw(last -> last.is(Action.LOG_IN))) {
                drafts.note("Left out: the refused login before this one.");
            }
            Draft draft = drafts.add(new Draft(Action.LOG_IN, "", "", ""));
            draft.node = ui.tree().root();
        }
    }

    /** The address is the session's own, so the step names the link, or the button that made the server open it. */
    public void download(RecordedRequest file) {
        Optional<Node> link = linkTo(file.url())
                .filter(found ->
                        !Words.text(found).isEmpty() || !found.children().isEmpty());
        if (link.isPresent()
                && seenByClick
                && drafts.last(last -> isHalfSeen(last, link.get())).isPresent()) {
            halfSeen = null;
        } else if (link.isPresent()) {
            halfSeen = drafts.add(Action.DOWNLOAD, link.get(), locators, "").orElse(null);
            seenByClick = false;
        } else {
            drafts.last(last -> last.is(Action.CLICK))
                    .ifPresentOrElse(
                            last -> last.action = Action.DOWNLOAD,
                            () -> drafts.note("Left out: a download that no link or button on screen explains."));
        }
    }

    public void upload(RecordedRequest file) {
        Matcher inPart = FILE_NAME.matcher(StringUtils.left(file.sentText(), 2000));
        String name = inPart.find()
                ? inPart.group(1)
                : StringUtils.defaultIfEmpty(Encoded.decode(file.header("x-filename")), UNNAMED_FILE);
        long size = Math.max(
                1,
                NumberUtils.toLong(
                        file.header("content-length"), file.sentText().length()));
        List<Node> targets = ui.tree().root().descendants(node -> leadsTo(node, "target", file.url()));
        if (targets.isEmpty()) {
            drafts.note("Left out: an upload to a component that the recorded screen does not hold.");
            return;
        }
        Optional<ByteBuffer> content = UploadedFile.of(file);
        // The folder is named after the content, so that no other recording's file is replaced.
        String value = content.map(bytes -> "uploads/" + Integer.toHexString(bytes.hashCode()) + "/"
                        + name.replaceAll("[\\p{Cntrl}/\\\\:*?\"<>|$]|^\\.+$", "_"))
                .orElse(name + " " + size + "B");
        drafts.add(Action.UPLOAD, targets.get(0), locators, value)
                .ifPresent(draft -> draft.file = content.orElse(null));
        drafts.note(
                content.isPresent()
                        ? "The uploaded file is saved beside the plan, as " + value + ". Keep it with the plan."
                        : "The recording lacks the uploaded file, so the step sends made-up content of its size. For a real file, give its path as the step's value.");
    }

    private Optional<Node> linkTo(URI address) {
        Visibility visibility = new Visibility(ui.tree().root());
        return ui
                .tree()
                .root()
                .descendants(node ->
                        Kind.LINK.includes(node) && (leadsTo(node, "href", address) || leadsTo(node, "path", address)))
                .stream()
                .filter(visibility::isReachable)
                .min(Comparator.comparing(link -> link.hasAttribute("router-link") != byRouterLink));
    }

    private boolean leadsTo(Node node, String attribute, URI address) {
        try {
            return node.hasAttribute(attribute)
                    && sameAddress(ui.location().resolve(node.attribute(attribute)), address);
        } catch (VaadinFailure notAnAddress) {
            return false;
        }
    }

    private static boolean sameAddress(URI one, URI other) {
        return Objects.equals(one.getAuthority(), other.getAuthority())
                && Objects.equals(StringUtils.stripEnd(one.getPath(), "/"), StringUtils.stripEnd(other.getPath(), "/"))
                && Objects.equals(one.getQuery(), other.getQuery());
    }
}
