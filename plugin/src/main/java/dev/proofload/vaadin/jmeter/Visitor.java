package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.BackgroundSamples;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.UserSeed;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Deadlines;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Secrets;
import dev.proofload.vaadin.Chore;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.JdkClient;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One user of one session: its tab, connection and account. It turns what the user does into results, and after any
 * failure lets nothing more of that loop reach the server. Only {@link #interrupt} may come from another thread.
 */
final class Visitor implements AutoCloseable {
    private final Run run;
    private final VaadinSession session;
    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final Secrets ownSecrets = new Secrets();
    private final boolean keepsEverything;
    private final Optional<AccountPool.Loan> loan;
    private final JMeterTransport transport;
    private final VaadinUser user;
    private final OpenSessions sessions;
    private boolean countedOpen;
    private int findingsReported;
    private @Nullable VaadinResult lastStep;
    private boolean failedInBackground;
    private Duration pause = Duration.ZERO;

    Visitor(Run run, VaadinSession session) {
        this.run = run;
        this.session = session;
        keepsEverything =
                !JMeter.isNonGUI() || FieldValues.read(session, SessionFields.KEEP) == SessionFields.Keep.ALWAYS;
        UserSettings settings = new UserSettings(
                SessionFields.address(session),
                FieldValues.read(session, SessionFields.LOAD_IMAGES),
                UserSeed.of(run, FieldValues.read(session, CommonParameters.SEED)),
                FieldValues.path(""));
        JdkClient pushClient = SessionFields.pushClient(run, session);
        sessions = OpenSessions.of(run);
        loan = Accounts.borrow(run, session);
        transport = new JMeterTransport(Deadlines.of(run), pushClient);
        user = new VaadinUser(transport, settings, variables::get);
        loan.map(AccountPool.Loan::account).ifPresent(this::use);
    }

    /** The sampler that the calling user is about to run, with all that is in its scope. */
    static SamplePackage currentPackage() {
        return (SamplePackage) JMeterContextService.getContext().getVariables().getObject(JMeterThread.PACKAGE_OBJECT);
    }

    VaadinResult perform(VaadinStep element) {
        resetAfterFailedStep();
        SamplePackage scope = currentPackage();
        transport.elements().apply(scope.getConfigs());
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
        attempt(result, () -> {
            List<Step> steps = StepFields.read(element);
            String variable = FieldValues.read(element, StepFields.VARIABLE).strip();
            result.setSamplerData(StringUtils.join(steps, '\n'));
            String value = user.perform(FieldValues.read(session, SessionFields.TIMEOUT), steps.toArray(Step[]::new));
            if (!variable.isEmpty()) {
                variables.put(variable, value);
            }
        });
        finish(
                result,
                !scope.getAssertions().isEmpty() || !scope.getPostProcessors().isEmpty());
        pause = Duration.ZERO;
        return result;
    }

    /** Runs a call of a script. Its failure is a result of its own, since JMeter only logs what most scripts throw. */
    <T> T script(BiFunction<VaadinUser, Duration, T> call) {
        resetAfterFailedStep();
        transport.elements().apply(currentPackage().getConfigs());
        sendBackground();
        if (failedInBackground) {
            throw new IllegalStateException("The page failed before this call.");
        }
        VaadinResult result = new VaadinResult("Vaadin script");
        List<T> value = new ArrayList<>();
        attempt(result, () -> value.add(call.apply(user, FieldValues.read(session, SessionFields.TIMEOUT))));
        finish(result, false);
        if (value.isEmpty()) {
            String message = result.getResponseMessage();
            publishBackground(result);
            throw new IllegalStateException(message);
        }
        return value.get(0);
    }

    void pauseStarted(Duration length) {
        resetAfterFailedStep();
        pause = pause.plus(length);
    }

    /** Sleeps until the page has something to do, but no longer than this. */
    void awaitBackground(long nanos) throws InterruptedException {
        user.awaitChore(nanos);
    }

    /** Does each chore that is due, once, so that a slow server cannot keep the user here. */
    void sendBackground() {
        Set<Chore> done = EnumSet.noneOf(Chore.class);
        for (Chore due = user.dueChore(); due != null && done.add(due); due = user.dueChore()) {
            Chore chore = due;
            VaadinResult result = new VaadinResult(chore.label());
            attempt(result, () -> user.perform(FieldValues.read(session, SessionFields.TIMEOUT), chore));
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

    void loopStarted(LoopIterationEvent event) {
        transport.loopStarted(event);
        resetAfterFailedStep();
        failedInBackground = false;
        if (!variables.isSameUserOnNextIteration() || transport.elements().clearsCookiesEachLoop()) {
            user.reset();
        }
    }

    void interrupt() {
        user.interrupt();
        transport.abort();
    }

    @Override
    public void close() {
        countOpen(false);
        user.close();
        loan.ifPresent(AccountPool.Loan::close);
        transport.close();
    }

    private void use(Account account) {
        user.useAccount(account.username(), account.password());
        ownSecrets.add(account.password());
        publish(account, variables);
    }

    static void publish(Account account, JMeterVariables variables) {
        account.details().forEach(variables::put);
        variables.put("username", account.username());
        variables.put("password", account.password());
    }

    /** Looks only now, since an assertion may have failed the step after it returned. */
    private void resetAfterFailedStep() {
        if (lastStep != null && !lastStep.isSuccessful()) {
            user.reset();
        }
        lastStep = null;
    }

    private void attempt(VaadinResult result, Runnable work) {
        try {
            work.run();
            result.sampleEnd();
        } catch (VaadinFailure failure) {
            result.sampleEnd();
            result.fail(failure, mask(pauseNote(failure) + failure.getMessage()));
        } catch (BadInputException e) {
            result.fail(ErrorKind.BAD_SETTING, ErrorKind.BAD_SETTING.toString(), mask(String.valueOf(e.getMessage())));
        } catch (RuntimeException e) {
            // JMeter would only log it, and count no error.
            LoggerFactory.getLogger(Visitor.class).error("\"{}\" failed unexpectedly", result.getSampleLabel(), e);
            result.fail(ErrorKind.OTHER, ErrorKind.OTHER.toString(), mask(e.toString()));
        }
    }

    private String pauseNote(VaadinFailure failure) {
        if (failure.kind() != FailureKind.SESSION_EXPIRED || pause.toSeconds() == 0) {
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
        List<HTTPSampleResult> requests = transport.takeSent();
        result.count(requests);
        boolean keep = keepsEverything || !result.isSuccessful();
        if (keep) {
            result.attach(requests, this::mask);
        }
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
