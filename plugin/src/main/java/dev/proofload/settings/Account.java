package dev.proofload.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One login. Immutable.
 *
 * @param details the other columns of its row in a users file, by their names
 */
public record Account(String username, String password, Map<String, String> details) {
    private static final String USERNAME = "username";
    private static final String PASSWORD = "password";

    /** The accounts of a users file in its order: at least one, each complete and listed once. */
    public static List<Account> readAll(Path file) {
        CsvTable table = CsvTable.read(file, List.of(USERNAME, PASSWORD));
        int usernameAt = table.indexOf(USERNAME);
        int passwordAt = table.indexOf(PASSWORD);
        Map<String, CsvTable.Row> seen = new HashMap<>();
        List<Account> accounts = new ArrayList<>();
        for (CsvTable.Row row : table.rows()) {
            String username = row.cells().get(usernameAt).strip();
            String password = row.cells().get(passwordAt);
            if (username.isEmpty() || password.isEmpty()) {
                String missing = username.isEmpty() ? USERNAME : PASSWORD;
                throw table.errorAt(row, "the " + missing + " is empty. Fill it in or remove the line.");
            }
            CsvTable.Row earlier = seen.putIfAbsent(username, row);
            if (earlier != null) {
                throw table.errorAt(
                        row,
                        "the same username as on line " + earlier.line()
                                + ", so two users would share it. Remove one of the lines.");
            }
            Map<String, String> details = new HashMap<>();
            for (int at = 0; at < table.columns().size(); at++) {
                if (at != usernameAt
                        && at != passwordAt
                        && !table.columns().get(at).isEmpty()) {
                    details.putIfAbsent(table.columns().get(at), row.cells().get(at));
                }
            }
            accounts.add(new Account(username, password, Map.copyOf(details)));
        }
        if (accounts.isEmpty()) {
            throw new BadInputException(file + " has a header but no accounts. Add one line for each user.");
        }
        return List.copyOf(accounts);
    }

    @Override
    public String toString() {
        return username;
    }
}
