package dev.proofload.services.accounts;

import dev.proofload.services.Options;
import dev.proofload.services.store.Database;
import dev.proofload.services.store.Passwords;
import dev.proofload.services.store.Tokens;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Accounts behind forms. Every POST answers 302, and only its headers tell the outcome. A wrong answer still has its
 * effect, so that it spoils no later request. Safe for any thread.
 */
public final class UserManager {
    private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w{3,19}");
    private static final Pattern PASSWORD = Pattern.compile(".{4,20}");
    /** A plan's set-up signs these up. It is spared, so that every wrong answer falls on a measured request. */
    private static final Pattern SET_UP_NAME = Pattern.compile("user\\d+");

    private static final int LONGEST_NICKNAME = 20;

    private final Database database = new Database();
    private final Tokens tokens = new Tokens();
    private final Passwords passwords;
    private final WrongAnswers wrong;

    private record Account(String id, String name, String nickname) {}

    private UserManager(Passwords passwords, WrongAnswers wrong) {
        this.passwords = passwords;
        this.wrong = wrong;
    }

    public static void start(Options options) throws Exception {
        WebService web = new WebService();
        UserManager manager = new UserManager(new Passwords(options), new WrongAnswers(options, web));
        manager.database.update("create table account (id identity primary key, name varchar unique, hash varchar,"
                + " nickname varchar default '')");
        web.on("POST", "/login", manager::logIn)
                .on("POST", "/signup", manager::signUp)
                .on("GET", "/view", manager::view)
                .on("POST", "/edit", manager::edit)
                .on("POST", "/delete", manager::delete)
                .listen(options.number("port", 8082), WebService.FEW_WORKERS);
    }

    private Reply logIn(Request request) throws SQLException, GeneralSecurityException {
        Optional<List<String>> account =
                database.row("select id, hash from account where name = ?", request.field("name"));
        if (account.isEmpty()) {
            return Reply.redirect("/signup");
        }
        if (!passwords.matches(request.field("password"), account.get().get(1))) {
            return Reply.redirect("/");
        }
        return inSession(account.get().get(0), wrong.isDue() ? "/" : "/view");
    }

    private Reply signUp(Request request) throws SQLException, GeneralSecurityException {
        String name = request.field("name");
        String password = request.field("password");
        if (!NAME.matcher(name).matches()
                || !PASSWORD.matcher(password).matches()
                || !password.equals(request.field("password_repeat"))
                || database.update("insert into account (name, hash) values (?, ?)", name, passwords.hash(password))
                        == 0) {
            return Reply.redirect("/signup");
        }
        String id = database.row("select id from account where name = ?", name)
                .orElseThrow()
                .get(0);
        return inSession(id, !SET_UP_NAME.matcher(name).matches() && wrong.isDue() ? "/signup" : "/edit");
    }

    private Reply view(Request request) throws SQLException, GeneralSecurityException {
        return caller(request)
                .map(account -> wrong.isDue() ? new Account("", "somebody", "") : account)
                .map(account ->
                        Reply.text(200, "Signed in as " + account.name() + ".\nNickname: " + account.nickname()))
                .orElse(Reply.redirect("/"));
    }

    private Reply edit(Request request) throws SQLException, GeneralSecurityException {
        Optional<Account> account = caller(request);
        String nickname = request.field("nickname");
        if (account.isEmpty() || nickname.length() > LONGEST_NICKNAME) {
            return Reply.redirect(account.isEmpty() ? "/" : "/edit");
        }
        database.update(
                "update account set nickname = ? where id = ?",
                nickname,
                account.get().id());
        return Reply.redirect(wrong.isDue() ? "/edit" : "/view");
    }

    private Reply delete(Request request) throws SQLException, GeneralSecurityException {
        Optional<Account> account = caller(request);
        if (account.isEmpty()) {
            return Reply.redirect("/").with("status", "not logged in");
        }
        database.update("delete from account where id = ?", account.get().id());
        return Reply.redirect("/")
                .with("Set-Cookie", "session=; Path=/; Max-Age=0")
                .with(
                        "status",
                        wrong.isDue()
                                ? "could not delete"
                                : "delete " + account.get().name());
    }

    private Reply inSession(String accountId, String location) throws GeneralSecurityException {
        return Reply.redirect(location).with("Set-Cookie", "session=" + tokens.issue(accountId) + "; Path=/; HttpOnly");
    }

    private Optional<Account> caller(Request request) throws SQLException, GeneralSecurityException {
        String id = tokens.accountId(request.cookie("session")).orElse("-1");
        return database.row("select name, nickname from account where id = ?", id)
                .map(row -> new Account(id, row.get(0), row.get(1)));
    }
}
