package dev.proofload.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class AccountPoolTest {
    private static final int ACCOUNTS = 12;
    private Path file;

    @BeforeProperty
    void writeUsersFile() throws IOException {
        String rows =
                IntStream.range(0, ACCOUNTS).mapToObj(n -> "u" + n + ",pw\n").collect(Collectors.joining());
        file = Files.writeString(Files.createTempFile("users", ".csv"), "username,password\n" + rows);
    }

    @AfterProperty
    void deleteUsersFile() throws IOException {
        Files.delete(file);
    }

    @Property(seed = "1", tries = 200)
    void liveUsersNeverShareHoweverTheyComeAndGo(
            @ForAll @Size(max = 80) List<@IntRange(min = -8, max = 20) Integer> moves) {
        AccountPool pool = new AccountPool(file, Encoding.UTF_8, 0, 1);
        List<AccountPool.Loan> live = new ArrayList<>();
        List<AccountPool.Loan> ended = new ArrayList<>();
        for (int move : moves) {
            if (move >= 0 && live.size() < ACCOUNTS) {
                live.add(pool.borrow(move));
            } else if (!live.isEmpty()) {
                ended.add(live.remove(Math.floorMod(move, live.size())));
                ended.forEach(AccountPool.Loan::close);
            }
            assertThat(live).map(AccountPool.Loan::account).doesNotHaveDuplicates();
        }
    }

    @Property(seed = "2")
    void enginesDivideTheFileBetweenThem(@ForAll @IntRange(min = 1, max = 4) int engines) {
        List<String> names = new ArrayList<>();
        for (int engine = 0; engine < engines; engine++) {
            AccountPool pool = new AccountPool(file, Encoding.UTF_8, engine, engines);
            IntStream.range(0, ACCOUNTS / engines)
                    .forEach(user -> names.add(pool.borrow(user).account().username()));
        }
        assertThat(names).hasSize(ACCOUNTS).doesNotHaveDuplicates();
    }

    @Example
    void userGetsTheAccountAtItsOwnPosition() {
        assertThat(new AccountPool(file, Encoding.UTF_8, 0, 1)
                        .borrow(7)
                        .account()
                        .username())
                .isEqualTo("u7");
    }

    @Example
    void loadWithMoreUsersThanAccountsIsRefused() {
        AccountPool pool = new AccountPool(file, Encoding.UTF_8, 0, 1);
        pool.requireAccountsFor(ACCOUNTS);
        assertThatThrownBy(() -> pool.requireAccountsFor(ACCOUNTS + 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("12 accounts", "13 users", "shareAccounts");
    }

    @Example
    void borrowingFromAnEmptiedPoolIsRefused() {
        AccountPool pool = new AccountPool(file, Encoding.UTF_8, 0, 1);
        IntStream.range(0, ACCOUNTS).parallel().forEach(user -> pool.borrow(0));
        assertThatThrownBy(() -> pool.borrow(0)).isInstanceOf(BadInputException.class);
    }

    @Example
    void sharingUsersGoRoundTheFile() {
        assertThat(new AccountPool(file, Encoding.UTF_8, 0, 1)
                        .share(ACCOUNTS + 2)
                        .account()
                        .username())
                .isEqualTo("u2");
    }
}
