package dev.proofload.http.jmeter;

import dev.proofload.http.SharedFields;
import dev.proofload.http.login.LoginFields;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the HTTP requests in its scope share. {@link HttpScope} reads it. */
public final class HttpDefaults extends FormConfig {
    static final Form FORM = SharedFields.FORM
            .with(LoginFields.ALL)
            .with(List.of(Accounts.USERS_FILE, Accounts.SHARE, Accounts.USERNAME, Accounts.PASSWORD));

    private static final long serialVersionUID = 1L;

    private final transient PerUser<UserLogin> login = perUser(() -> new UserLogin(this), UserLogin::close);
    private transient @Nullable Supplier<SharedFields.Values> values;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        run.secrets().add(SharedFields.HEADERS.key(), StartValues.soFar(this, SharedFields.HEADERS.key()));
        Stream.of(LoginFields.BEARER, LoginFields.CLIENT_SECRET, Accounts.PASSWORD)
                .map(field -> StartValues.soFar(this, field.key()))
                .filter(secret -> !Expressions.occurIn(secret))
                .forEach(run.secrets()::add);
        fields().checkKnown(form());
        try {
            checkLogin();
        } catch (BadInputException e) {
            throw e.at('"' + StartValues.name(this) + '"');
        }
        RunningPlan plan = RunningPlan.current();
        List<FormSampler> requests = new ArrayList<>(plan.inScopeOf(this, CheckedRequest.class));
        requests.addAll(plan.inScopeOf(this, ScopedSampler.class));
        if (!requests.isEmpty()) {
            Accounts.check(run, this, plan, plan.groupsOf(requests));
        }
        HttpScope.check(run, this);
    }

    @Override
    public void makeClientReady(Run run) {
        HttpScope.warmUp(run, this, StartValues.soFar(this, SharedFields.BASE.key()));
    }

    SharedFields.Values values() {
        if (values == null) {
            values = valuesOfUser();
        }
        return values.get();
    }

    boolean hasLogin() {
        return !LoginFields.kinds(field -> StartValues.raw(getProperty(field.key())))
                .isEmpty();
    }

    /** Gives the user an account and its variables, if there is a users file. */
    void takeAccount() {
        if (login.ifMade().isEmpty() && !fields().get(Accounts.USERS_FILE).isBlank()) {
            login.get();
        }
    }

    UserLogin login() {
        return login.get();
    }

    private void checkLogin() {
        LoginFields.check(field -> StartValues.soFar(this, field.key()));
        if (!hasLogin()) {
            return;
        }
        boolean needsAccount = StartValues.areKnown(this, LoginFields.BASIC, LoginFields.GRANT)
                && (fields().get(LoginFields.BASIC) || fields().get(LoginFields.GRANT) == LoginFields.Grant.PASSWORD);
        if (needsAccount && Accounts.areMissing(this)) {
            throw HttpLogin.noAccount();
        }
        if (Connectors.parameters().base().isEmpty()
                && StartValues.soFar(this, LoginFields.SERVERS.key()).isBlank()
                && Stream.concat(Stream.of(this), RunningPlan.current().all(HttpDefaults.class).stream())
                        .allMatch(any ->
                                StartValues.soFar(any, SharedFields.BASE.key()).isBlank())) {
            throw HttpLogin.noServer();
        }
    }

    private Supplier<SharedFields.Values> valuesOfUser() {
        ElementVariables variables = new ElementVariables(this);
        Supplier<Supplier<SharedFields.Values>> read = fields().derive(fields -> {
            if (fields.get(SharedFields.HEADERS).isConstant()) {
                SharedFields.Values constant = SharedFields.Values.read(fields, variables);
                return () -> constant;
            }
            return () -> SharedFields.Values.read(fields, variables);
        });
        return () -> read.get().get();
    }
}
