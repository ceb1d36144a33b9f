package dev.proofload.atomicity.check;

import dev.proofload.results.Numbers;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** What happened to one write, for a person to read. Not safe for several threads. */
public final class WriteHistory {
    private static final int MOST_EVENTS = 30;
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Write write;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Event> latest = new HashMap<>();

    private static final class Event {
        private final String participant;
        private final Reading first;
        private long last;

        Event(String participant, Reading first) {
            this.participant = participant;
            this.first = first;
            this.last = first.started();
        }
    }

    public WriteHistory(Write write) {
        this.write = write;
    }

    public void add(String participant, Reading reading) {
        Event known = latest.get(participant);
        if (known != null && known.first.presence() == reading.presence()) {
            known.last = reading.started();
            return;
        }
        if (events.size() == MOST_EVENTS) {
            events.remove(MOST_EVENTS / 2);
        }
        Event event = new Event(participant, reading);
        events.add(event);
        latest.put(participant, event);
    }

    public String describe(String remark) {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("Write " + write.name() + (write.value().isEmpty() ? "" : " with the value " + write.value())
                + " was sent at " + CLOCK.format(Instant.ofEpochMilli(write.sent())) + " by user " + write.user()
                + " (live users: " + write.users() + ")." + (remark.isEmpty() ? "" : " " + remark));
        lines.add(after(write.answered()) + ": the answer was \"" + write.answer() + "\", so its outcome is "
                + write.outcome() + ".");
        for (Event event : events) {
            lines.add(after(event.first.started()) + ": " + event.participant + " " + event.first.inWords()
                    + (event.last > event.first.started() ? ", and still at " + after(event.last) : "") + ".");
        }
        return lines.toString();
    }

    private String after(long time) {
        return "+" + Numbers.format((double) Math.max(0, time - write.sent())) + " ms";
    }
}
