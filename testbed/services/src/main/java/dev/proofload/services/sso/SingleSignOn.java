package dev.proofload.services.sso;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A single sign-on API of six JSON endpoints. Safe for any thread. */
public final class SingleSignOn {
    private static final String ADMIN_EMAIL = "admin@example.test";
    private static final String ADMIN_PASSWORD = "demo-administrator";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern NAME = Pattern.compile("[A-Za-z_-]{3,26}");
    private static final Pattern PASSWORD = Pattern.compile(".{8,100}");
    private static final Pattern EMAIL = Pattern.compile("[a-z0-9._+-]+@[a-z0-9.-]+");
    private static final Pattern TEXT = Pattern.compile("(?s).{3,512}");
    private static final Pattern LOG_TYPE = Pattern.compile("[0-3]");
    private static final Pattern ADDRESS = Pattern.compile("https?://\\S{1,500}");

    private final Database database = new Database();
    private final Tokens tokens = new Tokens();
    private final Passwords passwords;
    private final WrongAnswers wrong;

    private interface Endpoint {
        Reply answer(JsonNode body, Request request) throws SQLException, GeneralSecurityException;
    }

    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final int status;

        Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    private SingleSignOn(Passwords passwords, WrongAnswers wrong) {
        this.passwords = passwords;
        this.wrong = wrong;
    }

    public static void start(Options options) throws Exception {
        WebService web = new WebService();
        SingleSignOn sso = new SingleSignOn(new Passwords(options), new WrongAnswers(options, web));
        sso.createTables();
        Map.<String, Endpoint>of(
                        "users", (body, request) -> sso.createUser(body),
                        "users/authorize", (body, request) -> sso.authorize(body),
                        "users/ban", sso::ban,
                        "users/unban", sso::unban,
                        "logs", sso::log,
                        "websites", sso::addWebsite)
                .forEach(
                        (path, endpoint) -> web.on("POST", "/api/v1/" + path, request -> sso.serve(endpoint, request)));
        web.listen(options.number("port", 8081), WebService.FEW_WORKERS);
    }

    private void createTables() throws SQLException, GeneralSecurityException {
        database.update("create table account (id identity primary key, name varchar unique, email varchar unique,"
                + " hash varchar, admin boolean default false, ban varchar default '')");
        database.update("create table log (id identity primary key, account bigint, data varchar, type int)");
        database.update("create table website (id identity primary key, account bigint, name varchar, uri varchar)");
        database.update(
                "insert into account (name, email, hash, admin) values ('admin', ?, ?, true)",
                ADMIN_EMAIL,
                passwords.hash(ADMIN_PASSWORD));
    }

    private Reply serve(Endpoint endpoint, Request request) throws SQLException, GeneralSecurityException {
        try {
            JsonNode body = JSON.readTree(request.body());
            Reply reply = endpoint.answer(body, request);
            // A plan's set-up is spared, so that every wrong answer falls on a measured request.
            boolean setUp = body.path("email").asText().equals(ADMIN_EMAIL)
                    || body.path("username").asText().startsWith("member_");
            return !setUp && wrong.isDue() ? failure(200, "Something went wrong") : reply;
        } catch (JsonProcessingException e) {
            return failure(400, "The body is not JSON");
        } catch (Refusal e) {
            return failure(e.status, String.valueOf(e.getMessage()));
        }
    }

    private Reply createUser(JsonNode body) throws SQLException, GeneralSecurityException {
        String name = field(body, "username", NAME);
        String email = field(body, "email", EMAIL);
        String hash = passwords.hash(field(body, "password", PASSWORD));
        if (database.update("insert into account (name, email, hash) values (?, ?, ?)", name, email, hash) == 0) {
            throw new Refusal(409, "That name or email is taken");
        }
        return success(Map.of("username", name, "email", email));
    }

    private Reply authorize(JsonNode body) throws SQLException, GeneralSecurityException {
        Optional<List<String>> account =
                database.row("select id, hash from account where email = ? and ban = ''", field(body, "email", EMAIL));
        if (account.isEmpty()
                || !passwords.matches(
                        body.path("password").asText(), account.get().get(1))) {
            throw new Refusal(403, "Wrong email or password, or a banned account");
        }
        String token = tokens.issue(account.get().get(0));
        return success(token).with("Set-Cookie", "token=" + token + "; HttpOnly");
    }

    private Reply ban(JsonNode body, Request request) throws SQLException, GeneralSecurityException {
        if (database.row("select id from account where id = ? and admin", caller(request))
                .isEmpty()) {
            throw new Refusal(403, "Only an administrator may ban");
        }
        return setBan(body, field(body, "banReason", TEXT));
    }

    private Reply unban(JsonNode body, Request request) throws SQLException, GeneralSecurityException {
        caller(request);
        return setBan(body, "");
    }

    private Reply setBan(JsonNode body, String reason) throws SQLException {
        String email = field(body, "emailAddress", EMAIL);
        if (database.update("update account set ban = ? where email = ?", reason, email) == 0) {
            throw new Refusal(404, "There is no such account");
        }
        return success(Map.of("email", email, "banned", !reason.isEmpty()));
    }

    private Reply log(JsonNode body, Request request) throws SQLException, GeneralSecurityException {
        String data = field(body, "data", TEXT);
        database.update(
                "insert into log (account, data, type) values (?, ?, ?)",
                caller(request),
                data,
                field(body, "logType", LOG_TYPE));
        return success(Map.of("data", data));
    }

    private Reply addWebsite(JsonNode body, Request request) throws SQLException, GeneralSecurityException {
        String name = field(body, "displayName", TEXT);
        database.update(
                "insert into website (account, name, uri) values (?, ?, ?)",
                caller(request),
                name,
                field(body, "redirectUri", ADDRESS));
        return success(Map.of("displayName", name));
    }

    private String caller(Request request) throws GeneralSecurityException {
        return tokens.accountId(request.cookie("token")).orElseThrow(() -> new Refusal(401, "Log in first"));
    }

    private static String field(JsonNode body, String name, Pattern rule) {
        String value = body.path(name).asText();
        if (!rule.matcher(value).matches()) {
            throw new Refusal(400, name + " must match " + rule);
        }
        return value;
    }

    private static Reply success(Object data) {
        return Reply.json(200, Map.of("data", data, "success", true, "status", 200));
    }

    private static Reply failure(int status, String message) {
        return Reply.json(status, Map.of("message", message, "success", false, "status", status));
    }
}
