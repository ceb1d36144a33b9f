package dev.proofload.http.jmeter.stream;

import dev.proofload.http.stream.SocketMessages;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.run.Run;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Form;
import java.time.Duration;
import org.apache.jmeter.samplers.SampleResult;

/** Waits for a message. Those that came before it are gone afterwards. */
public final class WebSocketAwait extends FormSampler implements SuitsVirtualThreads {
    static final Form FORM = Form.of(
                    "WebSocket Await",
                    "Waits for the first message that matches, and checks it. With nothing to match, it waits for one that passes the checks.",
                    UserSocket.NAME,
                    CommonParameters.TIMEOUT)
            .with(MessageChecks.FIELDS);

    private static final long serialVersionUID = 1L;

    private final transient PerUser<MessageChecks> ownChecks = perUser(() -> new MessageChecks(this), unused -> {});

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        ElementChecks.check(run, this);
    }

    @Override
    protected SampleResult perform() throws InterruptedException {
        String name = fields().get(UserSocket.NAME);
        SampleResult unopened = UserSocket.unopened(name, this::startResult);
        if (unopened != null) {
            return unopened;
        }
        UserSocket user = UserSocket.named(name);
        Duration timeout = fields().get(CommonParameters.TIMEOUT);
        MessageChecks checks = ownChecks.get();
        checks.readFields();
        SocketMessages messages = user.messages();
        PreciseResult result = startResult();
        long deadline = System.nanoTime() + timeout.toNanos();
        long passedOver = 0;
        String reason = "";
        for (SocketMessages.Message message = messages.take(deadline);
                message != null;
                message = messages.take(deadline)) {
            long taken = System.nanoTime();
            reason = checks.hasMatch() ? checks.mismatch(message.body()) : checks.failure(message.body());
            if (reason.isEmpty()) {
                String failure = checks.hasMatch() ? checks.failure(message.body()) : "";
                result.leaveOut(System.nanoTime() - taken);
                result.sampleEnd();
                user.awaited(message);
                result.setResponseCodeOK();
                result.setResponseData(message.body());
                return failure.isEmpty() ? result : result.fail(ErrorKind.ASSERTION, result.getResponseCode(), failure);
            }
            passedOver++;
        }
        String others = (passedOver == 0
                        ? ""
                        : " It passed over " + Numbers.counted(passedOver, "message") + ". Of the last: " + reason)
                + (messages.dropped() == 0
                        ? ""
                        : " Past 2 MB of unread messages, " + messages.dropped() + " were dropped.");
        SocketMessages.End end = messages.end();
        if (end == null) {
            return result.fail(
                    ErrorKind.TIMEOUT,
                    ErrorKind.TIMEOUT.toString(),
                    "No matching message within " + timeout.toMillis() + " ms." + others);
        }
        user.ended(result, end).setResponseMessage(end.describe() + "." + others);
        return result;
    }
}
