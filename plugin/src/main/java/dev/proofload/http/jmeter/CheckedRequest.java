package dev.proofload.http.jmeter;

import dev.proofload.http.BodyTemplate;
import dev.proofload.http.FilePart;
import dev.proofload.http.HttpFields;
import dev.proofload.http.RequestTemplate;
import dev.proofload.http.RequestUrl;
import dev.proofload.http.SharedFields;
import dev.proofload.http.jmeter.OutgoingRequests.Outgoing;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.NamesFiles;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/** The Proofload HTTP Request: it sends one request, and checks the reply. Each user has a copy. */
public abstract class CheckedRequest extends FormSampler
        implements NamesFiles, PreparedRequest.Maker, SuitsVirtualThreads {
    static final String KEPT_PROPERTY = "httpsampler.max_bytes_to_store_per_request";

    private static final long serialVersionUID = 1L;

    private final transient PerUser<Sender> sender = perUser(Sender::new, own -> own.scope.close());
    private final transient ScriptedManagers managers = new ScriptedManagers();

    /** What a user has only once it has come to this request. */
    private final class Sender {
        final HttpScope scope = HttpScope.of(CheckedRequest.this);
        final OutgoingRequests requests = new OutgoingRequests(CheckedRequest.this);
        final ExpectedReply expected = new ExpectedReply(CheckedRequest.this);
        final int keep = bytesKept();
    }

    protected CheckedRequest() {}

    @Override
    public final Form form() {
        return HttpFields.FORM;
    }

    /** The body is left alone, and so is a field that waits for a function, or for a variable which only users have. */
    @Override
    public final void check(Run run) {
        run.secrets().add(HttpFields.HEADERS.key(), StartValues.soFar(this, HttpFields.HEADERS.key()));
        for (Field<?> pairs : List.of(HttpFields.QUERY, HttpFields.FORM_FIELDS, HttpFields.MULTIPART)) {
            run.secrets().learnForGood().headers(StartValues.soFar(this, pairs.key()));
        }
        boolean escapes =
                StartValues.areKnown(this, HttpFields.ESCAPE_VARIABLES) && fields().get(HttpFields.ESCAPE_VARIABLES);
        for (Field<?> inForm : form().fields()) {
            Field<?> field = escapes ? RequestTemplate.escaped(inForm) : inForm;
            if (field.isAsWritten() ? StartValues.areKnown(this, field) : isSettled(field)) {
                fields().get(field);
            }
        }
        ElementChecks.check(run, this);
        try {
            checkBody();
        } catch (BadInputException e) {
            throw e.at('"' + StartValues.name(this) + '"');
        }
        HttpScope.check(run, this);
        checkUrl();
    }

    /** Defaults see to their own base. */
    @Override
    public final void makeClientReady(Run run) {
        String url = StartValues.soFar(this, HttpFields.ADDRESS.key());
        HttpScope.warmUp(
                run, this, url.startsWith("/") ? Connectors.parameters().base() : url);
    }

    @Override
    protected final SampleResult perform() {
        return prepareRequest("", "").send();
    }

    @Override
    public final PreparedRequest prepareRequest(String keyHeader, String key) {
        Sender own = sender.get();
        own.scope.enter(managers.over(InScope.configs(getThreadContext())));
        Outgoing outgoing = own.requests.next(own.scope.base());
        Duration timeout = fields().get(CommonParameters.TIMEOUT);
        boolean follows = fields().get(HttpFields.FOLLOW_REDIRECTS);
        own.expected.readFields();
        WebRequest request = own.scope.complete(outgoing.request(), outgoing.type());
        return new ReadyRequest(
                getName(),
                outgoing,
                keyHeader.isEmpty() || request.headers().has(keyHeader) ? request : request.withHeader(keyHeader, key),
                timeout,
                follows,
                own.keep,
                own.scope,
                own.expected);
    }

    @Override
    public final void renameFiles(UnaryOperator<String> onEngines) {
        String file = getPropertyAsString(HttpFields.BODY_FILE.key());
        if (!file.isBlank()) {
            setProperty(HttpFields.BODY_FILE.key(), onEngines.apply(file));
        }
        String parts = getPropertyAsString(HttpFields.FILES.key());
        if (!parts.isBlank() && !TextTemplate.isOnePlaceholder(parts)) {
            setProperty(
                    HttpFields.FILES.key(),
                    FieldValues.at(this, HttpFields.FILES, () -> FilePart.parse(parts)).stream()
                            .map(part ->
                                    part.lineWith(onEngines.apply(part.path().toString())))
                            .collect(Collectors.joining("\n")));
        }
    }

    @Override
    public final void clearTestElementChildren() {
        managers.clear();
    }

    @Override
    public final boolean applies(ConfigTestElement config) {
        managers.offer(config);
        return false;
    }

    /** For scripts, like the three that follow. */
    public final @Nullable HeaderManager getHeaderManager() {
        return managers.headers();
    }

    public final void setHeaderManager(HeaderManager headers) {
        managers.addHeaders(headers);
    }

    public final @Nullable CookieManager getCookieManager() {
        return managers.sorted().cookies();
    }

    public final @Nullable AuthManager getAuthManager() {
        return managers.sorted().logins();
    }

    private boolean isSettled(Field<?> field) {
        return !field.equals(HttpFields.BODY)
                && !field.equals(HttpFields.ADDRESS)
                && !Expressions.occurIn(StartValues.soFar(this, field.key()));
    }

    /** There must be one body at most, and the files must be there whose names are known. */
    private void checkBody() {
        Settings known = Settings.of(
                field -> StartValues.areKnown(this, field) ? FieldValues.text(this, field) : "", Field::label);
        BodyTemplate body = new BodyTemplate(
                known, TextTemplate.plain(StartValues.soFar(this, HttpFields.BODY.key())), FieldValues::path);
        body.paths().stream()
                .map(path -> path.isConstant() ? path.marked() : StartValues.soFar(path.toString()))
                .filter(path -> !Expressions.occurIn(path))
                .forEach(body::read);
    }

    /** A URL can be checked as soon as its server is known. */
    private void checkUrl() {
        String typed = StartValues.soFar(this, HttpFields.ADDRESS.key());
        String known = Expressions.textBeforeFirst(typed);
        boolean serverKnown =
                known.equals(typed) || known.replaceFirst("^\\w+://", "").contains("/");
        if (serverKnown && (RequestUrl.isWhole(known) || !mayHaveBase())) {
            FieldValues.at(this, HttpFields.ADDRESS, () -> RequestUrl.of("", known));
        }
    }

    private boolean mayHaveBase() {
        RunningPlan plan = RunningPlan.current();
        return !Connectors.parameters().base().isEmpty()
                || plan.tree().isEmpty()
                || plan.all(HttpDefaults.class).stream()
                        .filter(defaults -> !StartValues.soFar(defaults, SharedFields.BASE.key())
                                .isBlank())
                        .anyMatch(defaults ->
                                plan.inScopeOf(defaults, CheckedRequest.class).contains(this));
    }

    /** JMeter keeps a whole body unless told otherwise, and one without an end fills the heap before any timeout. */
    private static int bytesKept() {
        int asked = JMeterUtils.getPropDefault(KEPT_PROPERTY, WebClient.USUALLY_KEPT);
        return asked > 0 ? asked : Integer.MAX_VALUE - 8;
    }
}
