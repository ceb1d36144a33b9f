package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Logs in and out. Status codes cannot tell success from refusal, so the screen afterwards decides. */
final class Login {
    private final Tab tab;
    private final Finder finder;

    Login(Tab tab, Finder finder) {
        this.tab = tab;
        this.finder = finder;
    }

    void logIn(String username, String password, @Nullable Locator button) {
        List<Node> forms = reachable(Kind.LOGIN::includes);
        String route = tab.ui().location().route();
        Optional<VaadinFailure> lostSession = Optional.empty();
        if (forms.isEmpty()) {
            submitFields(username, password, button);
        } else {
            Node form = forms.get(0);
            if (!form.setting("action").isEmpty()) {
                lostSession = tab.postLogin(form.setting("action"), username, password);
            } else if (!tab.ui().fireLogin(form, username, password)) {
                throw Clicks.wrongTarget(form, "has neither an action nor a login listener");
            }
        }
        tab.settle();
        // The page behind the login may have a password field of its own.
        boolean stayed = forms.isEmpty() && route.equals(tab.ui().location().route());
        if (stayed ? asksForLogin() : !reachable(Kind.LOGIN::includes).isEmpty()) {
            throw lostSession.orElseGet(() -> new VaadinFailure(
                    FailureKind.LOGIN_REFUSED,
                    "the app still asks for a login after the attempt as " + Locator.quote(username)
                            + "; check the user name and password"));
        }
    }

    void logOut(@Nullable Locator button, boolean reloadsOldAddress) {
        Ui before = tab.ui();
        Node clicked =
                button == null ? captioned(LoginWords.OUT, "Log out") : finder.usable(button, Clicks::isClickable);
        Clicks.click(tab, clicked);
        tab.settleLogout(reloadsOldAddress || !before.tree().root().listensTo("ui-navigate"));
        if (tab.ui().equals(before) && clicked.isWithin(before.tree().root()) && !asksForLogin()) {
            throw new VaadinFailure(
                    FailureKind.EXPECTATION,
                    "the click did not leave the page; if a dialog asks first, click through to its button and name that");
        }
    }

    private void submitFields(String username, String password, @Nullable Locator button) {
        List<Node> fields = reachable(node -> Kind.of(node) == Kind.FIELD);
        int secret = fields.stream().map(Ui::isSecret).toList().indexOf(true);
        if (secret < 1) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH,
                    "there is no login form, and no user name field followed by a password field");
        }
        Fields.type(tab.ui(), finder.requireUsable(fields.get(secret - 1)), username);
        tab.settle();
        Fields.type(tab.ui(), finder.requireUsable(fields.get(secret)), password);
        tab.settle();
        if (button != null) {
            Clicks.click(tab, finder.usable(button, Clicks::isClickable));
        } else if (!withCaption(LoginWords.IN).isEmpty() || !new Keys("Enter").press(tab.ui(), fields.get(secret))) {
            Clicks.click(tab, captioned(LoginWords.IN, "Log in"));
        }
    }

    private boolean asksForLogin() {
        return !reachable(node -> Kind.LOGIN.includes(node) || Ui.isSecret(node))
                .isEmpty();
    }

    private Node captioned(Pattern caption, String usual) {
        List<Node> found = withCaption(caption);
        return found.isEmpty()
                ? finder.usable(Locator.parse(usual, name -> null), Clicks::isClickable)
                : finder.requireUsable(found.get(found.size() - 1));
    }

    private List<Node> withCaption(Pattern caption) {
        return reachable(node -> node.equals(Clicks.receiver(node))
                && caption.matcher(Words.name(node)).matches());
    }

    private List<Node> reachable(Predicate<Node> test) {
        Node root = tab.ui().tree().root();
        return root.descendants(test.and(new Visibility(root)::isReachable));
    }
}
