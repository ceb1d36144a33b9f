package dev.proofload.vaadin.jmeter;

import dev.proofload.http.jmeter.HttpScope;
import dev.proofload.jmeter.binding.UserSeed;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.samples.BackgroundSamples;
import dev.proofload.jmeter.think.BackgroundWork;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Secrets;
import dev.proofload.vaadin.BackgroundTask;
import dev.proofload.vaadin.ErrorNotifications;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.StepWork;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.browser.FirstVisits;
import dev.proofload.vaadin.calls.CallLog;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.results.StepMeters;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SamplePackage;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One user of one session: its tab, connection and account. It turns what the user does into results, and after any
 * failure lets nothing more of that loop reach the server. For that user's thread.
 */
final class SessionUser implements BackgroundWork, AutoCloseable {
    private final Run run;
    private final VaadinSession session;
    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final Secrets ownSecrets = new Secrets();
    private final boolean keepsEverything;
    private final Optional<AccountPool.Loan> loan;
    private final HttpScope http;
    private final StepRequests requests = new StepRequests();
    private final VaadinUser user;
    private final OpenSessions sessions;
    private final StepMeters meters;
    private final ErrorNotifications errorNotifications;
    private boolean countedOpen;
    private int findingsReported;
    private @Nullable VaadinResult lastStep;
    private boolean failedInBackground;
    private Duration pause = Duration.ZERO;

    SessionUser(Run run, VaadinSession session) {
        this.run = run;
        this.session = session;
        keepsEverything =
                !JMeter.isNonGUI() || FieldValues.read(session, SessionFields.KEEP) == SessionFields.Keep.ALWAYS;
        UserSettings settings = new UserSettings(
                SessionFields.address(session),
                FieldValues.read(session, SessionFields.LOAD_IMAGES),
                UserSeed.of(run, FieldValues.read(session, CommonParameters.SEED)),
                FieldValues.path(""));
        boolean push = FieldValues.read(session, SessionFields.PUSH);
        sessions = OpenSessions.of(run);
        loan = Accounts.borrow(run, session);
        http = HttpScope.ofBrowser(session);
        user = new VaadinUser(logged(new SessionTransport(http, push, requests)), settings, variables::get);
        double returning = FieldValues.read(session, SessionFields.RETURNING);
        user.setFirstVisits(
                run.resource(FirstVisits.class, session.getName() + returning, () -> new FirstVisits(returning)));
        meters = StepMeters.of(run);
        errorNotifications = session.errorNotifications(run);
        user.treatErrorNotifications(errorNotifications);
        loan.map(AccountPool.Loan::account).ifPresent(this::use);
    }

    private Transport logged(Transport transport) {
        String file = JMeterUtils.getPropDefault(CallLog.PROPERTY, "");
        return file.isEmpty()
                ? transport
                : new CallLog(
                        transport, Path.of(file), () -> lastStep == null ? "" : lastStep.getSampleLabel(), this::mask);
    }

    /** The sampler that the calling user is about to run, with all that is in its scope. */
    static SamplePackage currentPackage() {
        return (SamplePackage) JMeterContextService.getContext().getVariables().getObject(JMeterThread.PACKAGE_OBJECT);
    }

    VaadinResult perform(VaadinStep element) {
        resetAfterFailedStep();
        SamplePackage scope = currentPackage();
        http.enter(scope.getConfigs());
        sendBackground();
        VaadinResult result = new VaadinResult(element.getName());
        lastStep = result;
        if (failedInBackground) {
            // That failure has been counted, so this result only ends the loop.
            failedInBackground = false;
            result.fail(ErrorKind.OTHER, "skipped", "The page failed before this step.")
                    .setIgnore();
            return result;
        }
        user.setAlone(JMeterContextService.getTotalThreads() <= 1 && run.share().engines() == 1);
        StepWork work = attempt(result, () -> {
            List<Step> steps = StepFields.read(element);
            String variable = element.fields().get(StepFields.VARIABLE).strip();
            result.setSamplerData(StringUtils.join(steps, '\n'));
            String value = user.perform(timeout(), steps.toArray(Step[]::new));
            if (!variable.isEmpty()) {
                variables.put(variable, value);
            }
        });
        meters.recordStep(result.getSampleLabel(), work);
        finish(
                result,
                !scope.getAssertions().isEmpty() || !scope.getPostProcessors().isEmpty());
        pause = Duration.ZERO;
        return result;
    }

    /** Runs a call of a script. Its failure is a result of its own, since JMeter only logs what most scripts throw. */
    <T> T script(BiFunction<VaadinUser, Duration, T> call) {
        resetAfterFailedStep();
        http.enter(currentPackage().getConfigs());
        sendBackground();
        if (failedInBackground) {
            throw new IllegalStateException("The page failed before this call.");
        }
        VaadinResult result = new VaadinResult("Vaadin script");
        List<T> value = new ArrayList<>();
        // What a script goes on to expect cannot be known here.
        user.treatErrorNotifications(ErrorNotifications.NOTED);
        meters.recordFindings(result.getSampleLabel(), attempt(result, () -> value.add(call.apply(user, timeout()))));
        user.treatErrorNotifications(errorNotifications);
        finish(result, false);
        if (value.isEmpty()) {
            String message = result.getResponseMessage();
            publishBackground(result);
            throw new IllegalStateException(message);
        }
        return value.get(0);
    }

    @Override
    public void pauseStarted(Duration length) {
        resetAfterFailedStep();
        pause = pause.plus(length);
    }

    @Override
    public void awaitBackground(long nanos) throws InterruptedException {
        user.awaitTask(nanos);
    }

    @Override
    public void sendBackground() {
        Set<BackgroundTask> done = EnumSet.noneOf(BackgroundTask.class);
        for (BackgroundTask due = user.dueTask(); due != null && done.add(due); due = user.dueTask()) {
            BackgroundTask task = due;
            VaadinResult result = new VaadinResult(task.label());
            meters.recordFindings(task.label(), attempt(result, () -> user.perform(timeout(), task)));
            finish(result, false);
            publishBackground(result);
        }
    }

    private void publishBackground(VaadinResult result) {
        BackgroundSamples.publish(result);
        if (!result.isSuccessful()) {
            failedInBackground = true;
            user.reset();
        }
    }

    void loopStarted() {
        resetAfterFailedStep();
        failedInBackground = false;
        if (!variables.isSameUserOnNextIteration() || http.clearsCookiesEachLoop()) {
            user.reset();
        }
    }

    @Override
    public void close() {
        countOpen(false);
        user.close();
        loan.ifPresent(AccountPool.Loan::close);
        http.close();
    }

    private Duration timeout() {
        return session.fields().get(SessionFields.TIMEOUT);
    }

    private void use(Account account) {
        user.useAccount(account.username(), account.password());
        ownSecrets.add(account.password());
        Accounts.publish(account, variables);
    }

    /** Looks only now, since an assertion may have failed the step after it returned. */
    private void resetAfterFailedStep() {
        if (lastStep != null && !lastStep.isSuccessful()) {
            user.reset();
        }
        lastStep = null;
    }

    private StepWork attempt(VaadinResult result, Runnable action) {
        RuntimeException problem = null;
        try {
            action.run();
        } catch (RuntimeException e) {
            problem = e;
        }
        StepWork work = user.takeWork();
        result.leaveOut(work.sent().searchNanos());
        result.sampleEnd();
        if (problem instanceof VaadinFailure failure) {
            result.fail(failure, mask(pauseNote(failure) + failure.getMessage()));
        } else if (problem instanceof BadInputException) {
            result.fail(
                    ErrorKind.BAD_SETTING,
                    ErrorKind.BAD_SETTING.toString(),
                    mask(String.valueOf(problem.getMessage())));
        } else if (problem != null) {
            // JMeter would only log it, and count no error.
            LoggerFactory.getLogger(SessionUser.class)
                    .error("\"{}\" failed unexpectedly", result.getSampleLabel(), problem);
            result.fail(ErrorKind.OTHER, ErrorKind.OTHER.toString(), mask(problem.toString()));
        }
        return work;
    }

    private String pauseNote(VaadinFailure failure) {
        if (failure.kind() != FailureKind.SESSION_EXPIRED
                || pause.toSeconds() == 0
                || !run.recorder().faults().windows().isEmpty()) {
            return "";
        }
        return "A pause of " + pause.toSeconds() + " s outlived the session. Shorten it, or check the app's session"
                + " timeout and closeIdleSessions. ";
    }

    /** Describing the screen and masking replies take time, so a load run does it only where something reads them. */
    private void finish(VaadinResult result, boolean screenIsRead) {
        countOpen(result.isSuccessful() && user.isOpen());
        if (user.findings().size() > findingsReported) {
            findingsReported = user.findings().size();
            user.findings().forEach(run::report);
        }
        boolean keep = keepsEverything || !result.isSuccessful();
        if (keep) {
            result.attach(requests.results(), this::mask);
        }
        requests.endStep(result);
        if (keep || screenIsRead) {
            result.setResponseData(mask(user.outline()), StandardCharsets.UTF_8.name());
        }
    }

    private void countOpen(boolean open) {
        if (open != countedOpen) {
            countedOpen = open;
            sessions.change(open ? 1 : -1);
        }
    }

    /** Assertions and extractors read this text. What is written of it is masked again, in full. */
    private String mask(String text) {
        return run.secrets().maskGiven(ownSecrets.maskGiven(text));
    }
}
