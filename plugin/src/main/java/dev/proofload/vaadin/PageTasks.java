package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a browser does unasked once a page has changed: it runs timers, loads images and shows error views. */
final class PageTasks {
    private static final long NEVER = Long.MAX_VALUE;
    private static final int NOTIFICATIONS_KEPT = 20;

    private final Tab tab;
    private final boolean loadImages;
    private final JmixTimers timers = new JmixTimers();
    private final long origin = System.nanoTime();
    private final Deque<String> recentNotifications = new ArrayDeque<>();
    private final List<String> errorNotifications = new ArrayList<>();
    private Map<Integer, Long> notificationsClose = Map.of();
    private Set<String> images = Set.of();
    private @Nullable Ui ui;
    private List<Node> active = List.of();
    private int seenVersion;
    private int seenShape;
    private int pollInterval;
    private long heartbeatDue = NEVER;
    private long pollDue = NEVER;

    PageTasks(Tab tab, boolean loadImages) {
        this.tab = tab;
        this.loadImages = loadImages;
    }

    /** The texts of the notifications that appeared since {@link #forgetNotifications}, even if they have closed. */
    List<String> recentNotifications() {
        return List.copyOf(recentNotifications);
    }

    /** The texts of those in the error theme that appeared since the last call. */
    List<String> takeErrorNotifications() {
        List<String> taken = List.copyOf(errorNotifications);
        errorNotifications.clear();
        return taken;
    }

    /** Those of the page, open or closed. */
    List<Node> popovers() {
        List<Node> popovers = new ArrayList<>(0);
        for (Node node : active) {
            if (Visibility.isPopover(node)) {
                popovers.add(node);
            }
        }
        return popovers;
    }

    void forgetNotifications() {
        recentNotifications.clear();
    }

    long nanosUntilNextTask() {
        long due = Math.min(Math.min(heartbeatDue, pollDue), Math.min(closeDue(), timers.nextDue()));
        return tab.isOpen() ? Math.min(tab.nanosUntilPush(), due == NEVER ? NEVER : Math.max(0, due - now())) : NEVER;
    }

    @Nullable
    BackgroundTask dueTask() {
        if (nanosUntilNextTask() > 0) {
            return null;
        }
        long now = now();
        if (heartbeatDue <= now) {
            return BackgroundTask.HEARTBEAT;
        }
        long first = Math.min(pollDue, Math.min(closeDue(), timers.nextDue()));
        if (first > now) {
            return BackgroundTask.PUSH;
        }
        if (first == pollDue) {
            return BackgroundTask.POLL;
        }
        return first == closeDue() ? BackgroundTask.CLOSE_NOTIFICATION : BackgroundTask.TIMER;
    }

    /** Whether anything can change the page while its user does nothing. */
    boolean expectsChanges() {
        return pollInterval > 0 || tab.hasPush() || timers.nextDue() != NEVER;
    }

    /** Timers start again after the reply, so that a slow server is not sent background tasks without end. */
    void perform(BackgroundTask task) {
        try {
            switch (task) {
                case HEARTBEAT -> tab.heartbeat();
                case POLL -> tab.poll();
                case CLOSE_NOTIFICATION -> closeNotifications();
                case TIMER -> {
                    timers.tick(tab.ui(), now());
                    tab.settle();
                }
                case PUSH -> tab.takePushes();
            }
        } finally {
            if (task == BackgroundTask.HEARTBEAT && tab.isOpen()) {
                heartbeatDue = after(tab.heartbeatNanos());
            } else if (task == BackgroundTask.POLL) {
                pollDue = afterMillis(pollInterval);
            }
        }
        catchUp();
    }

    /** Takes in whatever the server has changed since the last call. */
    void catchUp() {
        Ui current = tab.ui();
        if (!current.equals(ui)) {
            ui = current;
            seenVersion = -1;
            seenShape = -1;
            pollInterval = 0;
            pollDue = NEVER;
            heartbeatDue = after(tab.heartbeatNanos());
            notificationsClose = Map.of();
            images = Set.of();
        }
        if (current.tree().version() == seenVersion) {
            return;
        }
        seenVersion = current.tree().version();
        if (current.pollInterval() != pollInterval) {
            pollInterval = current.pollInterval();
            pollDue = afterMillis(pollInterval);
        }
        if (current.tree().shapeVersion() != seenShape) {
            seenShape = current.tree().shapeVersion();
            active = current.tree().root().descendants(PageTasks::isActive);
        }
        List<Node> nodes = active;
        popovers().forEach(popover -> Popovers.bind(current, popover));
        timeNotifications(nodes);
        timers.update(nodes, now());
        current.tree().takeNewTexts().forEach(ErrorViews::refuse);
        nodes.forEach(ErrorViews::refuse);
        if (loadImages) {
            loadImages(nodes);
        }
        boolean closed = false;
        for (Node node : nodes) {
            closed |= Overlays.acknowledgeClosing(current, node);
        }
        if (closed) {
            tab.settle();
            catchUp();
        }
    }

    /** Whether a browser may do something unasked for a node with this tag. Only these are looked at after a change. */
    private static boolean isActive(Node node) {
        return Visibility.isOverlay(node)
                || Kind.DIALOG.includes(node)
                || Visibility.isPopover(node)
                || Kind.IMAGE.includes(node)
                || node.tag().equals("vaadin-avatar")
                || node.tag().equals("jmix-timer");
    }

    private void timeNotifications(List<Node> nodes) {
        Map<Integer, Long> open = new HashMap<>();
        for (Node node : nodes) {
            if (Kind.NOTIFICATION.includes(node) && Visibility.isShown(node)) {
                Long known = notificationsClose.get(node.id());
                open.put(
                        node.id(),
                        known != null
                                ? known
                                : afterMillis(node.property("duration").asInt(5000)));
                if (known == null) {
                    recentNotifications.add(Words.text(node));
                    if (Visibility.hasErrorTheme(node)) {
                        errorNotifications.add(Words.text(node));
                    }
                }
            }
        }
        while (recentNotifications.size() > NOTIFICATIONS_KEPT) {
            recentNotifications.remove();
        }
        notificationsClose = open;
    }

    private void closeNotifications() {
        long now = now();
        for (int id : List.copyOf(notificationsClose.keySet())) {
            if (notificationsClose.getOrDefault(id, NEVER) <= now) {
                notificationsClose.remove(id);
                Node notification = tab.ui().tree().node(id);
                if (notification != null) {
                    Overlays.close(tab.ui(), notification);
                }
            }
        }
        tab.settle();
    }

    private void loadImages(List<Node> nodes) {
        Set<String> before = images;
        images = new HashSet<>();
        for (Node node : nodes) {
            String source = node.tag().equals("vaadin-avatar") ? node.setting("img") : "";
            source = Kind.IMAGE.includes(node) ? node.setting("src") : source;
            if (!source.isEmpty() && Visibility.isShown(node) && images.add(source) && !before.contains(source)) {
                tab.transfers().loadImage(source);
            }
        }
    }

    private long closeDue() {
        return notificationsClose.isEmpty() ? NEVER : Collections.min(notificationsClose.values());
    }

    private long afterMillis(int millis) {
        return after(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    private long after(long nanos) {
        return nanos > 0 ? now() + nanos : NEVER;
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
