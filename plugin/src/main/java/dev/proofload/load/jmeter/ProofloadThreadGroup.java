package dev.proofload.load.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.binding.SharesItsLoad;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.internals.CompiledPlan;
import dev.proofload.jmeter.watch.PlansItsLoad;
import dev.proofload.load.GroupUsers;
import dev.proofload.load.Load;
import dev.proofload.load.LoadPlan;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.run.generator.GeneratorWatch;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Shape;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.control.Controller;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.ListenerNotifier;
import org.apache.jorphan.collections.ListedHashTree;
import org.jspecify.annotations.Nullable;

/**
 * A thread group whose users follow a {@link Load}. The plan's own element steers the run; each user's copy is only
 * that user's main controller.
 */
public final class ProofloadThreadGroup extends AbstractThreadGroup implements RunElement, SharesItsLoad, PlansItsLoad {
    private static final long serialVersionUID = 1L;
    /** The variable that tells a setUp group how many users the largest group will have. */
    private static final String MOST_USERS = "proofload.mostUsers";

    private final UserLoop loop = new UserLoop();
    private transient volatile @Nullable Started started;

    private record Started(Run run, LoadPlan plan, Load load, UserThreads users, Thread driver) {}

    @Override
    public void prepare(Run run) {
        int users = LoadFields.plan(this).mostUsers();
        LoadFields.threads(this, Boolean.parseBoolean(FieldValues.read(this, CommonParameters.VIRTUAL_THREADS)));
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        variables.put(MOST_USERS, String.valueOf(Math.max(users, NumberUtils.toInt(variables.get(MOST_USERS)))));
        Shape shape = LoadFields.shape(this);
        for (Field<?> field : LoadFields.FORM.fields()) {
            if (!field.parameter().isEmpty()
                    && !LoadFields.isSetAside(this, field)
                    && LoadFields.isUsedBy(field, shape)) {
                run.describe(field.parameter(), FieldValues.text(this, field));
            }
        }
        run.describe(CommonParameters.SHAPE.parameter(), shape.toString());
        List<String> ignored = LoadFields.ignoredParameters(this);
        // A smoke run gives its few users to every shape.
        if (!ignored.isEmpty() && !run.isSmoke()) {
            run.report(Finding.note(
                    "load-setting-ignored",
                    '"' + getName() + "\" has the shape " + shape + ", which does not use "
                            + String.join(" or ", ignored) + "."));
        }
    }

    /** The most users that are live at once on this engine; none when the settings cannot be read, which {@link #prepare} reports. */
    @Override
    public int getNumThreads() {
        try {
            return CurrentRun.share().of(LoadFields.plan(this).mostUsers());
        } catch (BadInputException e) {
            return 0;
        }
    }

    @Override
    public PlannedLoad planned() {
        Started group = started;
        return (group == null ? LoadFields.plan(this) : group.plan()).planned(CurrentRun.share());
    }

    @Override
    public Optional<Duration> longest() {
        LoadPlan plan = LoadFields.plan(this);
        return Optional.of(plan.planned(Share.WHOLE).length())
                .filter(length -> !length.isZero())
                .or(plan.ending()::duration);
    }

    @Override
    public boolean searches() {
        return LoadFields.shape(this) == Shape.BREAKPOINT;
    }

    @Override
    public boolean isOver() {
        Started group = started;
        return group != null && group.load().hasEnded();
    }

    /** Nothing is merged into a group, so the engine need not go through its properties after each sample. */
    @Override
    public void recoverRunningVersion() {}

    @Override
    public Controller getSamplerController() {
        return loop;
    }

    @Override
    public void initialize() {
        loop.setName(getName());
        loop.initialize();
        Optional.ofNullable(JMeterContextService.getContext().getThread()).ifPresent(CompiledPlan::trim);
    }

    @Override
    public void start(int groupNumber, ListenerNotifier notifier, ListedHashTree tree, StandardJMeterEngine engine) {
        Run run = CurrentRun.current();
        if (run.isStopping()) {
            return;
        }
        LoadPlan plan;
        Load load;
        boolean virtual;
        ThreadFactory threads;
        try {
            // Read again, since a setUp group may have set the properties that the fields name.
            plan = LoadFields.plan(this);
            virtual = LoadFields.areThreadsVirtual(
                    this, tree, getNumThreads(), Runtime.version().feature());
            threads = LoadFields.threads(this, virtual);
            load = plan.start(run, getName());
        } catch (BadInputException e) {
            run.refuse(e);
            return;
        }
        run.describe(CommonParameters.VIRTUAL_THREADS.parameter(), String.valueOf(virtual));
        if (virtual) {
            GeneratorWatch.of(run).probeWith(threads);
        }
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        UserThreads users = new UserThreads();
        UserPlan userPlan = new UserPlan(tree);
        GroupUsers groupUsers = position -> {
            ListedHashTree own = userPlan.newCopy();
            ((ProofloadThreadGroup) own.getArray()[0]).loop.follow(load, position, virtual);
            int number = run.share().number(position);
            users.start(makeThread(engine, this, notifier, groupNumber, number, own, variables), threads);
        };
        Thread driver = new Thread(() -> drive(run, load, groupUsers, variables), getName() + " driver");
        started = new Started(run, plan, load, users, driver);
        driver.start();
    }

    private void drive(Run run, Load load, GroupUsers groupUsers, JMeterVariables variables) {
        // Copying an element may evaluate its name and properties.
        JMeterContextService.getContext().setVariables(variables);
        try {
            load.drive(groupUsers);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            run.stop(Finding.inconclusive(
                    "users-not-started",
                    "\"" + getName() + "\" could not start all its users: " + e
                            + ". Use fewer, or give the generator more memory and threads."));
        }
    }

    @Override
    public void threadFinished(JMeterThread user) {
        whenStarted(group -> {
            group.load().userEnded(group.run().share().position(user.getThreadNum()));
            group.users().finished(user);
        });
    }

    @Override
    public int numberOfActiveThreads() {
        Started group = started;
        return group == null ? 0 : group.users().count();
    }

    @Override
    public boolean stopThread(String name, boolean now) {
        Started group = started;
        return group != null && group.users().stop(name, now);
    }

    @Override
    public void stop() {
        stopAll(false);
    }

    @Override
    public void tellThreadsToStop() {
        stopAll(true);
    }

    @Override
    public boolean verifyThreadsStopped() {
        return await(DEFAULT_THREAD_STOP_TIMEOUT);
    }

    @Override
    public void waitThreadsStopped() {
        boolean ended = false;
        while (!ended && !Thread.currentThread().isInterrupted()) {
            ended = await(DEFAULT_THREAD_STOP_TIMEOUT);
        }
    }

    @Override
    public JMeterThread addNewThread(int delay, StandardJMeterEngine engine) {
        throw new UnsupportedOperationException("\"" + getName() + "\" starts users only as its shape says");
    }

    private void stopAll(boolean now) {
        whenStarted(group -> {
            if (group.driver().isAlive() || group.users().count() > 0) {
                group.run().followEngineStop();
            }
            group.load().stop();
            group.users().stopAll(now);
        });
    }

    private boolean await(Duration limit) {
        Started group = started;
        try {
            if (group != null) {
                group.driver().join(limit.toMillis());
            }
            return group == null || (!group.driver().isAlive() && group.users().await(limit));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void whenStarted(Consumer<Started> action) {
        Optional.ofNullable(started).ifPresent(action);
    }
}
