package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsersFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "username,password\nann,s3cret\nbø,two words\n",
                "\uFEFFusername,password\r\nann,s3cret\r\nbø,two words",
                "username;password;;\rann;s3cret;;\r;;;\rbø;two words;;\r",
                "\"User Name\"\t\"PASSWORD\"\n\"ann\"\t\"s3cret\"\n\"bø\"\t\"two words\"\n",
                "sep=:\nusername:password\nann:s3cret\nbø:two words\n",
                "Test accounts, staging\n\nPassword , user_name\ns3cret , ann\n\n  \ntwo words, bø\n\n",
                ",username,password\n,ann,s3cret\n,username,password\n,bø,two words\n"
            })
    void fileAsSpreadsheetsSaveItGivesTheSameAccounts(String text) throws IOException {
        assertThat(read(file(text)))
                .containsExactly(new Account("ann", "s3cret", Map.of()), new Account("bø", "two words", Map.of()));
    }

    @Test
    void otherColumnsBecomeDetails() throws IOException {
        List<Account> accounts = read(file("region,username,password,team\nnorth,ann,s3cret\n"));
        assertThat(accounts.get(0).details()).isEqualTo(Map.of("region", "north", "team", ""));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("ann,s3cret\nbob,s3cret\n", "no header row that names the columns username and password"),
                Arguments.of("", "no header row"),
                Arguments.of("username,password\n\n", "a header but no accounts"),
                Arguments.of(
                        "username,password\n\nann,s3cret,s3cret\n", "line 3: found 3 values, expected the header's 2"),
                Arguments.of("username,password\nann,\"two\nlines\"\ns3cret\n", "line 4: the password is empty"),
                Arguments.of("username,password\n,s3cret\n", "line 2: the username is empty"),
                Arguments.of("username,password\nann,x\nbob,\"s3cret\nann,y\n", "line 3: a quoted value does not end"),
                Arguments.of("username,password\nann,s3cret\nann,s3cret\n", "line 3: the same username as on line 2"),
                Arguments.of("Title\nusername,password,Password\n", "line 2: two columns are named password"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void mistakeIsNamedWithItsPlaceAndWithoutThePassword(String text, String expected) throws IOException {
        Path file = file(text);
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), expected)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void otherEncodingIsRefusedUnlessItIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "username,password\nbø,x", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll(file + ", line 2", "-Jencoding");
        assertThat(Account.readAll(file, new Encoding("windows-1252")))
                .containsExactly(new Account("bø", "x", Map.of()));
    }

    @Test
    void whatExcelSavesAsUnicodeTextIsRead() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.txt"), "\uFEFFusername\tpassword\r\nbø\t€\r\n", StandardCharsets.UTF_16LE);
        assertThat(read(file)).containsExactly(new Account("bø", "€", Map.of()));
    }

    @Test
    void missingFileIsNamed() {
        assertThatThrownBy(() -> read(folder.resolve("gone.csv")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("there is no file", "gone.csv");
    }

    private static List<Account> read(Path file) {
        return Account.readAll(file, Encoding.UTF_8);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("users.csv"), text);
    }
}
