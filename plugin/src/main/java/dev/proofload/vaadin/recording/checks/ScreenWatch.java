package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.checks.Effects.Effect;
import dev.proofload.vaadin.recording.gestures.Navigations;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.AddedRows;
import dev.proofload.vaadin.screen.GridRows;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.StableText;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Watches the screen from one step to the next, and gives the step its checks. */
public final class ScreenWatch {
    private static final Pattern FILE_NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+\\.\\p{Alpha}\\w{1,4}\\b");

    private final Wording wording;
    private final Drafts drafts;
    private final RowEffects rows;
    private final ListEffects lists;
    private final Set<Step> notifications = new LinkedHashSet<>();
    private List<Effect> immediate = List.of();
    private Set<Node> openNotifications = Set.of();
    private Snapshot before = Snapshot.NONE;
    private @Nullable Draft step;
    private boolean late;
    private long lastLateChange;

    public ScreenWatch(Wording wording, Drafts drafts) {
        this.wording = wording;
        this.drafts = drafts;
        this.lists = new ListEffects(wording);
        this.rows = new RowEffects(wording, drafts);
    }

    /** Call once the step's own changes are on the screen, and before the server's. */
    public void start(Draft draft, Ui ui) {
        draft.place = placeOf(draft, ui);
        if (draft.is(Action.CHOOSE_NTH) && draft.node != null) {
            Words.chosen(draft.node).forEach(wording.stable()::followsData);
        }
        watch(draft, Snapshot.of(ui, wording));
        rows.start(draft, ui, before);
        lists.start(draft, ui);
    }

    /** For the step that loads a page, where all is new. */
    public void startPage(Draft draft) {
        watch(draft, Snapshot.NONE);
    }

    private void watch(Draft draft, Snapshot screen) {
        step = draft;
        before = screen;
        late = false;
        notifications.clear();
    }

    private String placeOf(Draft draft, Ui ui) {
        String row = StringUtils.substringBetween(draft.target, "row \"", "\" >> ");
        Node dialog = draft.node == null ? null : draft.node.closest(Kind.DIALOG::includes);
        String title = dialog == null ? "" : wording.stable().part(Words.name(dialog));
        if (row != null || dialog != null) {
            return row != null ? row : StringUtils.defaultIfEmpty(title, Kind.DIALOG.word());
        }
        return StringUtils.removeEnd(wording.routePattern(ui.location().route()), "/*");
    }

    /** From here on, changes come by themselves, so a replay has to wait for them. */
    public void beforeLateChange(Ui ui, long time) {
        lastLateChange = time;
        if (step != null && !late) {
            Draft draft = step;
            end(ui);
            watch(draft, Snapshot.of(ui, wording));
            rows.start(draft, ui, before);
            late = true;
        }
    }

    public void afterChange(Ui ui) {
        Set<Node> open = new LinkedHashSet<>(
                ui.tree().root().descendants(node -> Kind.NOTIFICATION.includes(node) && Visibility.isShown(node)));
        for (Node notification : open) {
            if (!openNotifications.contains(notification)) {
                String text = Words.text(notification);
                String pattern = wording.stable().pattern(text);
                if (StableText.hasLetter(pattern) || (!pattern.isEmpty() && Visibility.hasErrorTheme(notification))) {
                    notifications.add(new Step(Action.EXPECT_EXACT_NOTIFICATION, "", wording.shown(pattern)));
                }
                if (Visibility.hasErrorTheme(notification)) {
                    drafts.note("The app showed the error \"" + pattern + "\", which the plan will expect.");
                }
                Stream.of(StringUtils.split(text)).filter(StableText::hasDigit).forEach(wording.stable()::varies);
            }
        }
        openNotifications = open;
    }

    public void end(Ui ui) {
        Draft draft = step;
        step = null;
        if (draft == null) {
            return;
        }
        Snapshot after = Snapshot.of(ui, wording);
        Locators locators = new Locators(ui, wording.stable());
        List<Effect> effects = new Effects(before, after, locators, wording)
                .all(draft, List.copyOf(notifications), inGrids(draft, ui, after));
        List<Step> checks = effects.stream().map(Effect::check).toList();
        if (draft.is(Action.UPLOAD)) {
            checks.stream()
                    .flatMap(check -> FILE_NAME
                            .matcher(check.target() + " " + check.value())
                            .results())
                    .findFirst()
                    .ifPresent(shown -> draft.value = draft.value.replace(Navigations.UNNAMED_FILE, shown.group()));
        }
        if (late) {
            endLate(draft, checks, after);
            return;
        }
        immediate = effects;
        draft.checks = checks;
        followPlaces(draft, ui, after);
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

    private List<Step> inGrids(Draft draft, Ui ui, Snapshot after) {
        Locators locators = new Locators(ui, wording.stable());
        List<GridEffects> grids = new ArrayList<>();
        for (GridRows now : after.grids()) {
            AddedRows.update(now.grid());
            Optional<GridRows> earlier = before.grids().stream()
                    .filter(grid -> grid.grid().equals(now.grid()))
                    .findFirst();
            locators.aroundRows(now.grid())
                    .ifPresent(scope -> grids.add(new GridEffects(wording, locators, scope, earlier, now)));
        }
        List<Step> checks = new ArrayList<>();
        grids.forEach(grid -> grid.find(draft, late).ifPresent(checks::add));
        String named = checks.stream().map(Step::target).collect(Collectors.joining());
        rows.end(draft, ui, before, after).stream()
                .filter(check ->
                        check.action() != Action.EXPECT_ROW_CHANGED || !named.contains(Locator.quote(check.value())))
                .forEach(checks::add);
        if (checks.isEmpty()) {
            grids.forEach(grid -> grid.oneFewer(draft).ifPresent(checks::add));
        }
        if (checks.isEmpty() && !late && after.route().equals(before.route())) {
            lists.end(draft, ui).ifPresent(checks::add);
        }
        return checks;
    }

    /** Others may cause late changes too, so only the most telling is waited for, or the notifications. */
    private void endLate(Draft draft, List<Step> checks, Snapshot now) {
        // What a later change took away, such as "Working", may be gone before a replay looks for it.
        draft.checks = immediate.stream()
                .filter(effect -> effect.lasts().test(now))
                .map(Effect::check)
                .toList();
        draft.awaited = checks.stream()
                .filter(check -> check.action() != Action.EXPECT_ROW_COUNT
                        && !check.target().matches("(?s).*(nth|added)=.*"))
                .flatMap(check ->
                        check.action().waiting().map(wait -> new Step(wait, check.target(), check.value())).stream())
                .limit(Math.max(1, notifications.size()))
                .toList();
        if (!draft.awaited.isEmpty()) {
            drafts.busyUntil(lastLateChange);
        }
    }

    /** In a list that is no grid, like components can only be counted. */
    private void followPlaces(Draft draft, Ui ui, Snapshot after) {
        if (!draft.is(Action.CLICK, Action.PRESS) || !after.route().equals(before.route())) {
            return;
        }
        Node root = ui.tree().root();
        root.descendants(node -> node.id() > before.newest()
                        && Snapshot.isLasting(node)
                        && !node.tag().isEmpty())
                .forEach(node -> Locators.markBrought(node, drafts.all().size()));
        if (draft.node != null && !draft.node.isWithin(root) && draft.target.matches("(?s)(?!.*\\brow ).* nth=\\d+")) {
            drafts.note("Removes by position: click " + draft.target
                    + " removes whatever is in that place when the plan runs.");
        }
    }

    /** For a step whose effect the recording does not show. */
    public void abandon() {
        step = null;
    }
}
