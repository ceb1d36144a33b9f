package dev.proofload.vaadin.recording;

import dev.proofload.har.RecordedRequest;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.LoginWords;
import dev.proofload.vaadin.recording.checks.ScreenWatch;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.RecordedEvent;
import dev.proofload.vaadin.screen.Kind;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The pages that the browser has asked for since the last Vaadin page was loaded, and the steps that explain them. */
final class PageRequests {
    private final List<RecordedEvent> stops = new ArrayList<>();
    private final List<RecordedEvent> passed = new ArrayList<>();
    private final URI address;
    private final Drafts drafts;
    private final ScreenWatch watch;
    private final PlainRequests requests;

    PageRequests(URI address, Drafts drafts, ScreenWatch watch, PlainRequests requests) {
        this.address = address;
        this.drafts = drafts;
        this.watch = watch;
        this.requests = requests;
    }

    boolean hasBegun() {
        return !stops.isEmpty();
    }

    /** A request that is no page. If the page turns out to be in another tab, it is the app's. */
    void passBy(RecordedEvent request) {
        passed.add(request);
    }

    void add(RecordedEvent stop) {
        if (pages().stream().noneMatch(stop.exchange()::forwards)) {
            stops.add(stop);
        }
    }

    /** Drafts what brought the browser to a new page, unless a step already has. */
    void arrive(@Nullable FollowedPage left, FollowedPage next) {
        List<RecordedRequest> pages = pages();
        stops.stream().findFirst().ifPresent(drafts::at);
        if (left != null && hasBegun() && PlainRequests.isForm(pages.get(0))) {
            arriveByForm(left, pages.get(0), next);
        } else {
            boolean led = left != null && leave(left);
            if (hasForm()) {
                logInOnTheWay(next, led);
            } else if (!led && left != null && next.url().equals(left.url())) {
                drafts.add(new Draft(Action.RELOAD, "", "", ""));
            } else if (!led) {
                open(next, enteredRoute().orElse(next.reference()));
            }
        }
        clear();
    }

    /** The page is still in use, so what the browser loaded since was in another tab, such as a help page. */
    void keepAsOtherTab() {
        if (hasBegun() && !hasForm()) {
            Stream.concat(stops.stream(), passed.stream())
                    .sorted(Comparator.comparingLong(RecordedEvent::time))
                    .forEach(request -> {
                        drafts.at(request);
                        requests.call(request.exchange());
                    });
            clear();
        }
    }

    /** The recording ends before another Vaadin page is loaded. */
    void end(FollowedPage left) {
        if (!leave(left) && hasBegun()) {
            drafts.at(stops.get(0));
            drafts.note("Left out: " + stops.get(0).exchange() + ", after which no Vaadin page was loaded.");
        }
    }

    private void arriveByForm(FollowedPage left, RecordedRequest form, FollowedPage next) {
        boolean showedLogin = !left.recorded
                .ui()
                .tree()
                .root()
                .descendants(Kind.LOGIN::includes)
                .isEmpty();
        if (requests.findAccount(form, "") || showedLogin) {
            left.gestures.moves().logIn("", "");
        } else {
            drafts.note("Left out: " + form + ", a plain form. Add an HTTP Request for it.");
            open(next, next.reference());
        }
    }

    /** Chrome keeps no page that it has left, and without it a form's fields are unknown. The log-in step reads them itself. */
    private void logInOnTheWay(FollowedPage next, boolean led) {
        List<RecordedRequest> pages = pages();
        boolean hasFormsPages = IntStream.range(1, pages.size())
                .allMatch(at -> !PlainRequests.isForm(pages.get(at))
                        || pages.get(at - 1).received() != null
                        || pages.get(at - 1).isRedirect());
        if (hasFormsPages) {
            requests.login(pages);
            open(next, StringUtils.removeEnd(next.reference(), "?continue"));
            return;
        }
        pages.stream().filter(PlainRequests::isForm).forEach(form -> requests.findAccount(form, ""));
        if (!led) {
            open(next, routeOf(pages.get(0)).orElse(""));
        }
        next.gestures.moves().logIn("", "");
    }

    private void open(FollowedPage next, String route) {
        drafts.add(next.gestures.moves().byRoute(Action.OPEN, route));
    }

    private void clear() {
        stops.clear();
        passed.clear();
    }

    /** Whether a step made the browser leave: the server sent it away, or a link did. */
    private boolean leave(FollowedPage left) {
        boolean led = left.recorded.isLeaving()
                || left.lacksLastReply
                || (hasBegun()
                        && !hasForm()
                        && !pages().get(0).url().equals(left.url())
                        && left.gestures.moves().clickLinkTo(pages().get(0).url()));
        if (led) {
            watch.abandon();
            drafts.last(last -> last.is(Action.CLICK)
                            && (left.recorded.isExpired()
                                    || LoginWords.OUT.matcher(last.subject).find()))
                    .ifPresent(last -> {
                        last.action = Action.LOG_OUT;
                        last.value = reloadedOldAddress(left) ? "reload" : "";
                    });
        }
        return led;
    }

    /** Whether the browser reloaded without following the logout's navigation. That depends on a version that no reply tells. */
    private boolean reloadedOldAddress(FollowedPage left) {
        boolean same = hasBegun() && pages().get(0).url().equals(left.url());
        return left.lacksLastReply ? same : hasBegun() && !same && left.recorded.isReloading();
    }

    /** The route before the last redirects, since the app may remember it through a login. */
    private Optional<String> enteredRoute() {
        List<RecordedRequest> pages = pages();
        int entered = pages.size() - 1;
        while (entered > 0 && pages.get(entered - 1).isRedirect()) {
            entered--;
        }
        return entered < 0 ? Optional.empty() : routeOf(pages.get(entered));
    }

    private Optional<String> routeOf(RecordedRequest page) {
        return Optional.of(page.url().toString())
                .filter(url -> url.startsWith(address.toString()))
                .map(url -> url.substring(address.toString().length()));
    }

    private boolean hasForm() {
        return pages().stream().anyMatch(PlainRequests::isForm);
    }

    private List<RecordedRequest> pages() {
        return stops.stream().map(RecordedEvent::exchange).toList();
    }
}
