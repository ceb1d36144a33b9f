package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.FixedConfig;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.StartValues;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.tls.TlsFields;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.TestIterationListener;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.jspecify.annotations.Nullable;

/** Where the app is and who logs in. Each user's copy holds that user's {@link Visitor}, from its first step on. */
public final class VaadinSession extends FixedConfig
        implements RunElement, NoConfigMerge, ThreadListener, TestIterationListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Visitor visitor;
    private transient AccountPool.@Nullable Loan earlyLoan;

    /** The thread groups whose users have steps under sessions of one name. Users' copies find it by that name. */
    private static final class Groups {
        private final Set<AbstractThreadGroup> all = Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** The session nearest to the sampler that the calling user is about to run. */
    static Optional<VaadinSession> nearest() {
        for (ConfigTestElement config : Visitor.currentPackage().getConfigs()) {
            if (config instanceof VaadinSession session) {
                return Optional.of(session);
            }
        }
        return Optional.empty();
    }

    @Override
    public void prepare(Run run) {
        StartValues.check(this, SessionFields.FORM);
        if (StartValues.areKnown(this, Accounts.PASSWORD)) {
            run.secrets().add(FieldValues.read(this, Accounts.PASSWORD));
        }
        RunningPlan plan = RunningPlan.current();
        List<VaadinStep> steps = plan.inScopeOf(this, VaadinStep.class);
        Accounts.check(run, this, plan, plan.groupsOf(steps));
        if (StartValues.areKnown(this, Accounts.USERS_FILE, Accounts.SHARE, Accounts.USERNAME, Accounts.PASSWORD)) {
            groups(run).addAll(plan.groupsOf(steps));
        }
        if (StartValues.areKnown(this, SessionFields.PUSH)
                && StartValues.areKnown(this, TlsFields.ALL.toArray(Field<?>[]::new))) {
            SessionFields.pushClient(run, this);
        }
        boolean alone = plan.inScopeOf(this, VaadinSession.class).size() == 1;
        if (alone && Accounts.areMissing(this) && steps.stream().anyMatch(VaadinStep::logsIn)) {
            throw noAccount();
        }
    }

    /** Throws {@link BadInputException} when the user can get no account or the settings cannot be read. */
    Visitor visitor() {
        if (visitor == null) {
            visitor = new Visitor(RunBinding.current(), this);
        }
        return visitor;
    }

    Optional<Visitor> visitorIfStarted() {
        return Optional.ofNullable(visitor);
    }

    BadInputException noAccount() {
        return new BadInputException('"' + getName() + "\" has no account to log in with. Give a CSV file with username"
                + " and password columns as -JusersFile=FILE, or the parameters username and password.");
    }

    @Override
    public void testIterationStart(LoopIterationEvent event) {
        visitorIfStarted().ifPresent(started -> started.loopStarted(event));
        if (visitor == null && earlyLoan == null) {
            takeAccountEarly();
        }
    }

    /** So that a sampler before the first step has the account's variables too. */
    private void takeAccountEarly() {
        Run run = RunBinding.current();
        JMeterContext context = JMeterContextService.getContext();
        try {
            if (groups(run).contains(context.getThreadGroup())) {
                earlyLoan = Accounts.borrow(run, this).orElse(null);
            }
        } catch (BadInputException e) {
            run.refuse(e);
            context.getThread().stop();
        }
        if (earlyLoan != null) {
            Visitor.publish(earlyLoan.account(), context.getVariables());
        }
    }

    private Set<AbstractThreadGroup> groups(Run run) {
        return run.resource(Groups.class, getName(), Groups::new).all;
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        visitorIfStarted().ifPresent(Visitor::close);
        visitor = null;
        if (earlyLoan != null) {
            earlyLoan.close();
            earlyLoan = null;
        }
    }
}
