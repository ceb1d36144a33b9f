package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.net.Urls;
import dev.proofload.vaadin.browser.BrowserWindow;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jspecify.annotations.Nullable;

/** A plain HTML page on the way into the app: a provider's login form, or a form that passes its answer on. */
final class HtmlForm {
    private static final Pattern NAMES_A_USER = Pattern.compile("(?i)user|login|e-?mail|identifier");
    private static final String TYPED = "input[name]:not([type]), input[name][type~=(?i)^(text|email|tel)$]";
    private static final String PASSWORD = "input[name][type=password]";

    private final URI url;
    private final Document page;
    private final FormElement form;

    private HtmlForm(URI url, Document page, FormElement form) {
        this.url = url;
        this.page = page;
        this.form = form;
    }

    /** The form that asks for a password, or else for a user name, or else that a script submits unseen. */
    static @Nullable HtmlForm find(URI url, String html) {
        if (!html.contains("<form") && !html.contains("<FORM")) {
            return null;
        }
        Document page = Jsoup.parse(html);
        List<HtmlForm> forms = page.forms().stream()
                .filter(form -> form.attr("method").equalsIgnoreCase("post"))
                .map(form -> new HtmlForm(url, page, form))
                .toList();
        return Stream.<Predicate<HtmlForm>>of(
                        HtmlForm::asksForPassword,
                        form -> form.form.select(TYPED).stream().anyMatch(HtmlForm::namesAUser),
                        form -> form.submitsItself() && html.contains(".submit()"))
                .flatMap(test -> forms.stream().filter(test))
                .findFirst()
                .orElse(null);
    }

    boolean asksForPassword() {
        return form.selectFirst(PASSWORD) != null;
    }

    boolean submitsItself() {
        return form.select(TYPED).isEmpty() && !asksForPassword();
    }

    URI action() {
        return form.attr("action").isBlank()
                ? url
                : Links.resolve(url, form.attr("action").strip());
    }

    /** All its fields, hidden ones too, with the first submit button, as Enter sends them. */
    String body(String username, String password) {
        List<Element> typed = form.select(TYPED);
        typed.stream()
                .filter(HtmlForm::namesAUser)
                .findFirst()
                .or(() -> typed.stream().findFirst())
                .ifPresent(field -> field.val(username));
        form.select(PASSWORD).val(password);
        Element button = form.selectFirst("button:not([type=button]):not([type=reset]), input[type=submit]");
        Stream<String> pressed = Stream.ofNullable(button)
                .filter(each -> each.hasAttr("name"))
                .map(each -> pair(each.attr("name"), each.val()));
        Set<String> buttons =
                Set.copyOf(form.select("button, input[type=submit]").eachAttr("name"));
        String body = Stream.concat(
                        form.formData().stream()
                                .filter(field -> !buttons.contains(field.key()))
                                .map(field -> pair(field.key(), field.value())),
                        pressed)
                .collect(Collectors.joining("&"));
        form.select(PASSWORD).val("");
        return body;
    }

    /** The page as a screen with its text and a login form, so that checks and messages work as on any other. */
    Ui asUi(URI appAddress) {
        Ui ui = new Ui(new Location(appAddress, url, new BrowserWindow("")), "");
        ui.location().setTitle(page.title());
        Node root = ui.tree().root();
        root.put(Node.DATA, "tag", TextNode.valueOf("body"));
        Node content = Node.standIn("div", root);
        for (Element element : page.body().select("*:not(script):not(style)")) {
            if (!element.ownText().isEmpty()) {
                content.with(Node.standIn(element.is("h1, h2, h3") ? element.normalName() : "span", content)
                        .withText(element.ownText()));
            }
        }
        root.editNodes(Node.CHILDREN)
                .add(content.with(
                        Node.standIn("html-login-form", content).withAttribute("action", action().toString())));
        return ui;
    }

    private static boolean namesAUser(Element field) {
        return NAMES_A_USER
                .matcher(field.attr("name") + " " + field.attr("autocomplete"))
                .find();
    }

    private static String pair(String name, String value) {
        return Urls.encode(name) + "=" + Urls.encode(value);
    }
}
