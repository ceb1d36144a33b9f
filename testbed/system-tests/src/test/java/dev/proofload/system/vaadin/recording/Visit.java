package dev.proofload.system.vaadin.recording;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.MouseButton;
import dev.proofload.settings.Account;
import java.net.URI;
import java.util.Comparator;

/** A person at a real browser. Each gesture waits until the page has nothing left to send. */
record Visit(Page page) {
    private static final String AT_REST = """
            async () => {
              const busy = () => {
                const clients = Object.values(window.Vaadin?.Flow?.clients ?? {}).filter(client => client.isActive);
                return clients.length < 2 || clients.some(client => client.isActive())
                    || [...document.querySelectorAll('[opening], [closing]')].some(overlay => overlay.getAnimations().length);
              };
              // A component reports on itself a frame or two after it is drawn.
              for (let calm = 0; calm < 4; calm = busy() ? 0 : calm + 1) {
                await new Promise(requestAnimationFrame);
              }
              return true;
            }""";

    Visit logIn(URI address, Account account) {
        page.navigate(address.toString());
        return logIn(account);
    }

    Visit logIn(Account account) {
        page.locator("input[name=username]").fill(account.username());
        page.locator("input[name=password]").fill(account.password());
        page.locator("input[name=password]").press("Enter");
        return see("Log out");
    }

    Visit logOut() {
        text("Log out").click();
        return seeLogin();
    }

    Visit seeLogin() {
        page.locator("input[name=username]").waitFor();
        return rest();
    }

    Visit see(String text) {
        page.getByText(text)
                .filter(new Locator.FilterOptions().setVisible(true))
                .first()
                .waitFor();
        return rest();
    }

    Visit button(String name) {
        return click(role(AriaRole.BUTTON, name).last());
    }

    Visit link(String name) {
        return click(role(AriaRole.LINK, name));
    }

    Visit click(String text) {
        return click(text(text));
    }

    Visit click(Locator target) {
        target.click();
        return rest();
    }

    Visit rightClick(String text) {
        text(text).click(new Locator.ClickOptions().setButton(MouseButton.RIGHT));
        return rest();
    }

    Visit type(String label, String text) {
        input(label).fill(text);
        input(label).press("Tab");
        return rest();
    }

    Visit choose(String label, String option) {
        return click(input(label)).click(role(AriaRole.OPTION, option).last());
    }

    /** Lets go some pixels below the middle of the second text. */
    Visit drag(String from, String to, int below) {
        var start = text(from).boundingBox();
        var end = text(to).boundingBox();
        page.mouse().move(start.x + 10, start.y + start.height / 2);
        page.mouse().down();
        page.mouse().move(start.x + 25, start.y + start.height / 2, new Mouse.MoveOptions().setSteps(3));
        rest();
        page.mouse().move(end.x + 10, end.y + end.height / 2 + below, new Mouse.MoveOptions().setSteps(3));
        page.mouse().move(end.x + 12, end.y + end.height / 2 + below);
        page.mouse().up();
        return rest();
    }

    Visit press(String keys) {
        page.keyboard().press(keys);
        return rest();
    }

    /** Clicks the one of several like elements that is level with a grid cell's text. */
    Visit inRow(String cell, Locator like) {
        var row = text(cell).boundingBox();
        return click(like.all().stream()
                .filter(Locator::isVisible)
                .min(Comparator.comparingDouble(each -> Math.abs(each.boundingBox().y - row.y)))
                .orElseThrow());
    }

    Locator input(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true))
                .and(page.locator("input, textarea"))
                .first();
    }

    Locator text(String text) {
        return page.getByText(text, new Page.GetByTextOptions().setExact(true))
                .filter(new Locator.FilterOptions().setVisible(true))
                .last();
    }

    Locator role(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Visit rest() {
        page.waitForFunction(AT_REST);
        return this;
    }
}
