package dev.proofload.vaadin.recording.steps;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Criterion;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Locators;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The steps and notes of one journey so far. It knows where in the recording the converter is. */
public final class Drafts {
    private static final long PAUSE_STEP = 100;

    private static final long FOLLOW_UP_MILLIS = 250;

    private final Wording wording;
    private final List<Draft> all = new ArrayList<>();
    private final Map<String, String> placesByNote = new LinkedHashMap<>();
    private final Map<String, Integer> repeats = new HashMap<>();
    private Runnable beforeEach = () -> {};
    private String place = "";
    private long now;
    private boolean sentWhileBusy;
    /** A browser takes its time between a page's init request and its first message. */
    private boolean rendering;

    private long busyUntil = Long.MAX_VALUE;

    public Drafts(Wording wording) {
        this.wording = wording;
    }

    /** Runs before a step is added, while the screen is still as the previous one left it. */
    public void beforeEach(Runnable action) {
        beforeEach = action;
    }

    public void endStep() {
        beforeEach.run();
    }

    public void at(RecordedEvent recordedEvent) {
        place = recordedEvent.place();
        now = recordedEvent.time();
        if (recordedEvent.type() == RecordedEvent.Type.SENT) {
            sentWhileBusy = now - FOLLOW_UP_MILLIS < busyUntil || rendering;
            rendering = false;
        } else if (recordedEvent.type() == RecordedEvent.Type.LOAD) {
            rendering = true;
        }
    }

    /** The user's pause starts no earlier than this. */
    public void busyUntil(long time) {
        busyUntil = busyUntil == Long.MAX_VALUE ? time : Math.max(busyUntil, time);
    }

    /** A reply belongs to the step while the browser is still at it; a later one, as for a closing notification, does not end a pause. */
    public void replied(long time) {
        if (sentWhileBusy) {
            busyUntil(time);
        }
    }

    /** Whether the current message came too soon after the last reply to be a person's. */
    public boolean isFollowUp() {
        return sentWhileBusy;
    }

    public List<Draft> all() {
        return all;
    }

    public Draft add(Draft draft) {
        if (draft.call == null) {
            endStep(); // A plain request does not change the screen.
            sentWhileBusy = true;
        }
        draft.pauseMillis = now > busyUntil ? Math.round((double) (now - busyUntil) / PAUSE_STEP) * PAUSE_STEP : 0;
        busyUntil(now);
        all.add(draft);
        return draft;
    }

    /** Adds a step on a component, or a note when nothing on screen can name it. */
    public Optional<Draft> add(Action action, Node node, Locators locators, String value) {
        endStep(); // The last step may have added the row that this one names.
        Optional<Locator> found = locators.of(node);
        if (found.isEmpty()) {
            note("Left out: " + action.id() + " on " + node.tag() + ", which the recorded screen does not show.");
        }
        return found.map(locator -> {
            Draft draft = new Draft(action, wording.locator(locator), value, subject(locator));
            draft.node = node;
            if (action == Action.TYPE) {
                wording.typedInto(draft.subject, value);
            }
            draft.wordless = isWordless(locator.last());
            add(draft);
            review(locator);
            return draft;
        });
    }

    /** The last step on the screen, if the test holds for it. */
    public Optional<Draft> last(Predicate<Draft> test) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).call == null) {
                return Optional.of(all.get(i)).filter(test);
            }
        }
        return Optional.empty();
    }

    /** Takes back the last step if the test holds. The next one inherits its pause. */
    public boolean withdraw(Predicate<Draft> test) {
        Optional<Draft> last = last(test);
        last.ifPresent(draft -> {
            all.remove(draft);
            busyUntil = now - draft.pauseMillis;
        });
        return last.isPresent();
    }

    public void note(String text) {
        placesByNote.putIfAbsent(text, place);
        repeats.merge(text, 1, Integer::sum);
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        placesByNote.forEach((text, first) -> {
            int more = repeats.getOrDefault(text, 1) - 1;
            notes.add(first + (more == 0 ? "" : " and " + more + " more") + ": " + text);
        });
        return notes;
    }

    private void review(Locator locator) {
        for (Part part : locator.parts()) {
            Optional<String> shared = wording.sharedRowText(part);
            if (shared.isPresent()) {
                note("A row is found by " + Locator.quote(shared.get())
                        + ", which every user will type. If users share data,"
                        + " make that text unique, so that each works on a row of its own.");
            } else if (part.isAdded()) {
                note(part
                        + " is followed from the step that added it, since nothing was typed into it. Where users share"
                        + " the grid and add rows at the same moment, the step fails rather than take another's.");
            } else if (part.position() != null) {
                note(wording.locator(locator)
                        + " counts places, since no steady word or id tells it from its neighbours.");
            }
        }
        Part last = locator.last();
        if (last.kind() == Kind.ROW && !last.filters().isEmpty() && !isWordless(last)) {
            wording.entered(last.filters().get(0).value());
        }
    }

    private static boolean isWordless(Part part) {
        return part.filters().isEmpty()
                || EnumSet.of(Criterion.ICON, Criterion.TAG, Criterion.CLASS, Criterion.ADDED, Criterion.EDITING)
                        .contains(part.filters().get(0).key());
    }

    private static String subject(Locator locator) {
        Part part = locator.last();
        if (part.filters().isEmpty()) {
            return Objects.requireNonNull(part.kind()).word() + (part.position() == null ? "" : " " + part.position());
        }
        Filter filter = part.filters().get(0);
        return switch (filter.key()) {
            // Icon sets tell a shape's variants by such endings.
            case ICON ->
                inWords(filter.value().replaceFirst(".*:", "").replaceFirst("(-(o|alt|circle|square|small))+$", ""))
                        + " icon";
            case ID, TAG, CLASS -> inWords(filter.value().replaceFirst("^vaadin-", ""));
            case EDITING -> "edited row";
            case ADDED -> "added row";
            default -> filter.value();
        };
    }

    private static String inWords(String identifier) {
        return identifier
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[-_.]+", " ")
                .toLowerCase(Locale.ROOT)
                .strip();
    }
}
