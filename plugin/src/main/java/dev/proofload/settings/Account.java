package dev.proofload.settings;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One login. Immutable.
 *
 * @param details the other columns of its row in a users file, by their names
 */
public record Account(String username, String password, Map<String, String> details) {
    private static final String USERNAME = "username";
    private static final String PASSWORD = "password";

    /**
     * The accounts of a users file in its order: at least one, each complete and listed once. Each is made when it is
     * asked for, so that millions take little more memory than their file.
     */
    public static List<Account> readAll(Path file, Encoding encoding) {
        CsvTable table = CsvTable.read(file, encoding, List.of(USERNAME, PASSWORD));
        if (table.rows().isEmpty()) {
            throw new BadInputException(file + " has a header but no accounts. Add one line for each user.");
        }
        int usernameAt = table.indexOf(USERNAME);
        int passwordAt = table.indexOf(PASSWORD);
        check(table, usernameAt, passwordAt);
        return Lists.transform(table.rows(), row -> {
            Map<String, String> details = new HashMap<>();
            for (int at = 0; at < table.columns().size(); at++) {
                if (at != usernameAt
                        && at != passwordAt
                        && !table.columns().get(at).isEmpty()) {
                    details.putIfAbsent(table.columns().get(at), row.cells().get(at));
                }
            }
            return new Account(row.cells().get(usernameAt).strip(), row.cells().get(passwordAt), Map.copyOf(details));
        });
    }

    private static void check(CsvTable table, int usernameAt, int passwordAt) {
        // Only names that share a hash with another are kept, since a map of all would outgrow the heap.
        int[] hashes = table.rows().stream()
                .mapToInt(row -> hash(row.cells().get(usernameAt).strip()))
                .toArray();
        Arrays.sort(hashes);
        int[] repeated = IntStream.range(1, hashes.length)
                .filter(at -> hashes[at] == hashes[at - 1])
                .map(at -> hashes[at])
                .toArray();
        Map<String, Long> lines = new HashMap<>();
        for (CsvTable.Row row : table.rows()) {
            String username = row.cells().get(usernameAt).strip();
            if (username.isEmpty() || row.cells().get(passwordAt).isEmpty()) {
                String missing = username.isEmpty() ? USERNAME : PASSWORD;
                throw table.errorAt(row, "the " + missing + " is empty. Fill it in or remove the line.");
            }
            Long earlier =
                    Arrays.binarySearch(repeated, hash(username)) < 0 ? null : lines.putIfAbsent(username, row.line());
            if (earlier != null) {
                throw table.errorAt(
                        row,
                        "the same username as on line " + earlier
                                + ", so two users would share it. Remove one of the lines.");
            }
        }
    }

    /** Java's own is the same for many short names. */
    private static int hash(String username) {
        return Hashing.murmur3_32_fixed().hashUnencodedChars(username).asInt();
    }

    @Override
    public String toString() {
        return username;
    }
}
