package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Steady;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Watches the screen from one step to the next, and gives the step its checks. */
final class Watch {
    private static final Pattern FILE_NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+\\.\\p{Alpha}\\w{1,4}\\b");
    private static final Map<Action, Action> WAITS = Map.of(
            Action.EXPECT, Action.WAIT_FOR,
            Action.EXPECT_ABSENT, Action.WAIT_FOR_ABSENT,
            Action.EXPECT_TEXT, Action.WAIT_FOR_TEXT,
            Action.EXPECT_NOTIFICATION, Action.WAIT_FOR_NOTIFICATION,
            Action.EXPECT_ROUTE, Action.WAIT_FOR_ROUTE,
            Action.EXPECT_VALUE, Action.WAIT_FOR_VALUE);

    private final Wording wording;
    private final Drafts drafts;
    private final List<String> notifications = new ArrayList<>();
    private Set<Node> openNotifications = Set.of();
    private Snapshot before = Snapshot.NONE;
    private @Nullable Draft step;
    private boolean late;
    private long lastLateChange;

    Watch(Wording wording, Drafts drafts) {
        this.wording = wording;
        this.drafts = drafts;
    }

    /** Call once the step's own changes are on the screen, and before the server's. */
    void start(Draft draft, Snapshot screen) {
        step = draft;
        before = screen;
        late = false;
        notifications.clear();
    }

    /** From here on, changes come by themselves, so a replay has to wait for them. */
    void beforeLateChange(Ui ui, long time) {
        lastLateChange = time;
        if (step != null && !late) {
            Draft draft = step;
            end(ui);
            start(draft, Snapshot.of(ui, wording));
            late = true;
        }
    }

    void afterChange(Ui ui) {
        Set<Node> open = new LinkedHashSet<>(
                ui.tree().root().descendants(node -> Kind.NOTIFICATION.includes(node) && Visibility.isShown(node)));
        for (Node notification : open) {
            if (!openNotifications.contains(notification)) {
                String text = Words.text(notification);
                notifications.add(text);
                Stream.of(StringUtils.split(text)).filter(Steady::hasDigit).forEach(wording.steady()::varies);
            }
        }
        openNotifications = open;
    }

    void end(Ui ui) {
        Draft draft = step;
        step = null;
        if (draft == null) {
            return;
        }
        Optional<Step> effect = new Effects(before, ui, wording).best(draft, notifications);
        if (draft.is(Action.UPLOAD)) {
            effect.flatMap(check -> FILE_NAME
                            .matcher(check.target() + " " + check.value())
                            .results()
                            .findFirst())
                    .ifPresent(shown -> draft.value = draft.value.replace(Moves.UNNAMED_FILE, shown.group()));
        }
        if (late) {
            if (draft.check != null && hasPassed(draft.check, Snapshot.of(ui, wording))) {
                draft.check = null;
            }
            effect.ifPresent(check -> {
                draft.awaited =
                        new Step(Objects.requireNonNull(WAITS.get(check.action())), check.target(), check.value());
                drafts.busyUntil(lastLateChange);
            });
            return;
        }
        draft.check = effect.orElse(null);
        Visibility visibility = new Visibility(ui.tree().root());
        if (draft.is(Action.CLICK)
                && !ui.tree()
                        .root()
                        .descendants(node ->
                                Kind.FIELD.includes(node) && node.flag("invalid") && visibility.isReachable(node))
                        .isEmpty()) {
            draft.action = Action.CLICK_UNCHECKED;
        }
    }

    /** What a later change took away, such as "Working", may be gone before a replay looks for it. */
    private boolean hasPassed(Step check, Snapshot now) {
        return check.action() == Action.EXPECT_TEXT
                ? !PlanText.hasExpression(check.value())
                        && !Filter.containing(check.value()).accepts(now.text())
                : before.landmarks().contains(check.target()) != now.landmarks().contains(check.target());
    }

    /** For a step whose effect the recording does not show. */
    void abandon() {
        step = null;
    }
}
