package dev.proofload.jmeter.element;

import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.Finding;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** The account fields of any element whose users log in, and the account that they give each user. */
public final class Accounts {
    public static final Field<String> USERS_FILE = Field.text(
                    "usersFile",
                    "Users file",
                    "A CSV file with username and password columns, relative to the plan."
                            + " Each user keeps one account; its columns become variables.",
                    "")
            .editedAs(Field.Editor.FILE)
            .following("usersFile")
            .under("Accounts");
    public static final Field<Boolean> SHARE = Field.flag(
                    "shareAccounts",
                    "Share accounts",
                    "Whether live users may share the file's accounts. If not, too few accounts stop the run.",
                    false)
            .following("shareAccounts")
            .under("Accounts");
    public static final Field<String> USERNAME = Field.text(
                    "username", "Username", "One account for all users, in place of the users file.", "")
            .following("username")
            .under("Accounts");
    public static final Field<String> PASSWORD = Field.text(
                    "password",
                    "Password",
                    "That account's password; with a users file, it replaces the file's."
                            + " Give it as a parameter, so that it is not saved with the plan.",
                    "")
            .following("password")
            .under("Accounts");

    /** The thread groups that draw on one file, however many elements name it. */
    private static final class Demand {
        private final Set<AbstractThreadGroup> groups = Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private Accounts() {}

    /** Refuses an unreadable file, or one too short for these groups and any others that use it. Call in prepare. */
    public static void check(Run run, TestElement element, RunningPlan plan, List<AbstractThreadGroup> groups) {
        if (!StartValues.areKnown(element, USERS_FILE, SHARE, USERNAME)) {
            return;
        }
        boolean shared = FieldValues.read(element, SHARE);
        String file = FieldValues.read(element, USERS_FILE);
        if (file.isBlank()) {
            return;
        }
        if (!FieldValues.read(element, USERNAME).isBlank()) {
            run.report(Finding.note(
                    "users-file-unused", "All users share the given username, so the users file was not used."));
            return;
        }
        try {
            Demand demand = run.resource(Demand.class, identity(file), Demand::new);
            if (!shared) {
                demand.groups.addAll(groups);
            }
            pool(run, file).requireAccountsFor(Math.max(1, plan.liveUsers(demand.groups)));
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(element, USERS_FILE));
        }
    }

    /** Whether the element is known, before any user runs, to name no account. */
    public static boolean areMissing(TestElement element) {
        return StartValues.areKnown(element, USERS_FILE, USERNAME)
                && FieldValues.read(element, USERS_FILE).isBlank()
                && FieldValues.read(element, USERNAME).isBlank();
    }

    /**
     * The calling user's account, or nothing when the element names none. A user has one loan for each file, however
     * many elements ask; close it when the user ends.
     */
    public static Optional<AccountPool.Loan> borrow(Run run, TestElement element) {
        String username = FieldValues.read(element, USERNAME).strip();
        String password = FieldValues.read(element, PASSWORD);
        String file = FieldValues.read(element, USERS_FILE);
        if (!username.isEmpty()) {
            return Optional.of(AccountPool.Loan.unpooled(new Account(username, password, Map.of())));
        }
        if (file.isBlank()) {
            return Optional.empty();
        }
        JMeterContext context = JMeterContextService.getContext();
        String variable = "proofload.account " + identity(file);
        if (context.getVariables().getObject(variable) instanceof AccountPool.Loan held) {
            return Optional.of(held.withPassword(password));
        }
        boolean shared = FieldValues.read(element, SHARE);
        try {
            AccountPool pool = pool(run, file);
            int position = UserNumber.onThisEngine(run);
            AccountPool.Loan loan = shared ? pool.share(position) : pool.borrow(position);
            context.getVariables().putObject(variable, loan);
            run.secrets().learn().secret(loan.account().password());
            return Optional.of(loan.withPassword(password));
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(element, USERS_FILE));
        }
    }

    /** Makes the account's columns the user's variables. */
    public static void publish(Account account, JMeterVariables variables) {
        account.details().forEach(variables::put);
        variables.put("username", account.username());
        variables.put("password", account.password());
    }

    /** The account of a client that runs while no user does, or nothing when the element names none. */
    public static Optional<Account> first(Run run, TestElement element) {
        return forMany(run, element, 1).apply(0);
    }

    /** The accounts, by position from 0, of this many clients that have no user's thread of their own. */
    public static IntFunction<Optional<Account>> forMany(Run run, TestElement element, int clients) {
        String username = FieldValues.read(element, USERNAME).strip();
        String password = FieldValues.read(element, PASSWORD);
        String file = FieldValues.read(element, USERS_FILE);
        if (!username.isEmpty() || file.isBlank()) {
            Optional<Account> one =
                    Optional.of(new Account(username, password, Map.of())).filter(account -> !username.isEmpty());
            return position -> one;
        }
        try {
            AccountPool pool = pool(run, file);
            pool.requireAccountsFor(FieldValues.read(element, SHARE) ? 1 : clients);
            return position -> {
                Account account = pool.share(position).withPassword(password).account();
                run.secrets().learn().secret(account.password());
                return Optional.of(account);
            };
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(element, USERS_FILE));
        }
    }

    private static AccountPool pool(Run run, String file) {
        return run.resource(
                AccountPool.class,
                identity(file),
                () -> new AccountPool(
                        FieldValues.path(file),
                        FieldValues.encoding(),
                        run.engineIndex(),
                        run.share().engines()));
    }

    private static String identity(String file) {
        return FieldValues.path(file).toAbsolutePath().normalize().toString();
    }
}
