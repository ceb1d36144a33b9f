package dev.proofload.vaadin.jmeter;

import dev.proofload.http.jmeter.HttpScope;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.think.BackgroundWork;
import dev.proofload.net.client.HttpWarmStart;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Form;
import dev.proofload.vaadin.ErrorNotifications;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.VaadinWarmStart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.testelement.TestIterationListener;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;

/** Where the app is and who logs in. Each user's copy holds that user's {@link SessionUser}, from its first step on. */
public final class VaadinSession extends FormConfig implements TestIterationListener, BackgroundWork.Source {
    private static final long serialVersionUID = 1L;

    private final transient PerUser<Optional<AccountPool.Loan>> earlyLoan =
            perUser(() -> Accounts.borrow(CurrentRun.current(), this), loan -> loan.ifPresent(AccountPool.Loan::close));
    private final transient PerUser<SessionUser> sessionUser =
            perUser(() -> new SessionUser(CurrentRun.current(), this), SessionUser::close);

    /** The thread groups whose users have steps under sessions of one name. Users' copies find it by that name. */
    private static final class Groups {
        private final Set<AbstractThreadGroup> all = Collections.newSetFromMap(new IdentityHashMap<>());
        private final List<Step> laterChecks = new ArrayList<>();
    }

    /** The session nearest to the sampler that the calling user is about to run. */
    static Optional<VaadinSession> nearest() {
        return Optional.ofNullable(InScope.nearest(JMeterContextService.getContext(), VaadinSession.class));
    }

    @Override
    public Form form() {
        return SessionFields.FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(form());
        if (StartValues.areKnown(this, Accounts.PASSWORD)) {
            run.secrets().add(FieldValues.read(this, Accounts.PASSWORD));
        }
        RunningPlan plan = RunningPlan.current();
        List<VaadinStep> steps = plan.inScopeOf(this, VaadinStep.class);
        steps.forEach(StepFields::check);
        steps.forEach(step -> groups(run, getName()).laterChecks.addAll(StepChecks.standingAlone(step)));
        Accounts.check(run, this, plan, plan.groupsOf(steps));
        if (StartValues.areKnown(this, Accounts.USERS_FILE, Accounts.SHARE, Accounts.USERNAME, Accounts.PASSWORD)) {
            groups(run).addAll(plan.groupsOf(steps));
        }
        HttpScope.check(run, this);
        boolean alone = plan.inScopeOf(this, VaadinSession.class).size() == 1;
        if (alone && Accounts.areMissing(this) && steps.stream().anyMatch(VaadinStep::logsIn)) {
            throw noAccount();
        }
    }

    @Override
    public void makeClientReady(Run run) {
        boolean known = StartValues.areKnown(this, SessionFields.SCHEME);
        HttpScope.warmUp(run, this, (known ? fields().get(SessionFields.SCHEME) : "https") + ":");
        WarmStart.of(run).add("WebSocket", HttpWarmStart::webSocket);
        WarmStart.of(run).add("Vaadin", VaadinWarmStart::run);
    }

    /** Throws {@link BadInputException} when the user can get no account or the settings cannot be read. */
    SessionUser sessionUser() {
        return sessionUser.get();
    }

    @Override
    public Optional<? extends BackgroundWork> backgroundWork() {
        return sessionUser.ifMade();
    }

    BadInputException noAccount() {
        return new BadInputException('"' + getName() + "\" has no account to log in with. Give a CSV file with username"
                + " and password columns as -JusersFile=FILE, or the parameters username and password.");
    }

    @Override
    public void testIterationStart(LoopIterationEvent event) {
        sessionUser.ifMade().ifPresent(SessionUser::loopStarted);
        if (sessionUser.ifMade().isEmpty() && earlyLoan.ifMade().isEmpty()) {
            takeAccountEarly();
        }
    }

    /** So that a sampler before the first step has the account's variables too. */
    private void takeAccountEarly() {
        Run run = CurrentRun.current();
        JMeterContext context = JMeterContextService.getContext();
        try {
            if (groups(run).contains(context.getThreadGroup())) {
                earlyLoan.get().ifPresent(loan -> Accounts.publish(loan.account(), context.getVariables()));
            }
        } catch (BadInputException e) {
            run.refuse(e);
            context.getThread().stop();
        }
    }

    private Set<AbstractThreadGroup> groups(Run run) {
        return groups(run, getName()).all;
    }

    private static Groups groups(Run run, String session) {
        return run.resource(Groups.class, session, Groups::new);
    }

    ErrorNotifications errorNotifications(Run run) {
        return ErrorNotifications.of(
                FieldValues.read(this, SessionFields.ERROR_NOTIFICATIONS).equals("fail"),
                groups(run, getName()).laterChecks);
    }
}
