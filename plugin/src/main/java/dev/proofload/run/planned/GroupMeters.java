package dev.proofload.run.planned;

import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.Run;
import java.time.Duration;

/** Records what one thread group planned and did, for {@link GroupLoad} to read. Safe for any thread. */
public final class GroupMeters {
    static final String PREFIX = Measures.INTERNAL + "load.";
    static final String GROUP = "group";
    static final String SAMPLER = "sampler";
    static final double WHOLE_USER = 1000;

    /** The names are stored with a run. Counts add up over engines. */
    public enum Name {
        TITLE,
        /** The engines that saw the group to the end of the run. */
        ENGINES,
        /** Those of them on which nothing excuses a group that has no users. */
        EXPECTED,
        /** The plan itself asks for no load. */
        SWITCHED_OFF,
        PLANNED_USERS,
        PLANNED_USER_MILLIS,
        PLANNED_LOOPS,
        PLANNED_MILLIS,
        USERS,
        USER_MILLIS,
        LOOPS,
        SAMPLES,
        MILLIS,
        ENDED_EARLY,
        /** In thousandths of a user. */
        UNDONE,
        FAILED_SAMPLE,
        ARRIVALS_OVERDUE,
        OVERDUE_MILLIS,
        ARRIVALS_NOT_STARTED,
        CUT_OFF,
        CUT_OFF_MILLIS,
        NOT_RUN
    }

    private final Run run;
    private final String group;

    /** A group goes by its place in the plan, since names repeat. */
    public GroupMeters(Run run, int number) {
        this.run = run;
        this.group = Integer.toString(number);
    }

    static String measure(Name name, String group) {
        return MeasureName.tagged(PREFIX + name, GROUP, group);
    }

    static String measure(Name name, String group, EarlyEnd reason) {
        return MeasureName.tagged(measure(name, group), "reason", reason.name());
    }

    public void add(Name name, long amount) {
        run.meters().counter(measure(name, group)).add(amount);
    }

    /** The longest is what counts. */
    public void time(Name name, Duration time) {
        run.meters().gauge(measure(name, group), (double) time.toMillis());
    }

    public void text(Name name, String text) {
        run.meters().example(measure(name, group), text);
    }

    public void planned(PlannedLoad load) {
        add(Name.PLANNED_USERS, load.users());
        add(Name.PLANNED_USER_MILLIS, load.userMillis());
        add(Name.PLANNED_LOOPS, load.loops());
        time(Name.PLANNED_MILLIS, load.length());
    }

    /** {@code undone} is the share of its own part that each user left undone, summed. */
    public void endedEarly(EarlyEnd reason, long users, double undone) {
        run.meters().counter(measure(Name.ENDED_EARLY, group, reason)).add(users);
        run.meters().counter(measure(Name.UNDONE, group, reason)).add(Math.round(undone * WHOLE_USER));
    }

    /** The position is the sampler's place in the group. */
    public void neverRan(int position, String sampler) {
        String place = MeasureName.tagged(measure(Name.NOT_RUN, group), "position", Integer.toString(position));
        run.meters()
                .counter(MeasureName.tagged(place, SAMPLER, run.secrets().mask(sampler)))
                .increment();
    }
}
