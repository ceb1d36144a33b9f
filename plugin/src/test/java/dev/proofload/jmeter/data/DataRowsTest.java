package dev.proofload.jmeter.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.run.Share;
import dev.proofload.settings.Encoding;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import dev.proofload.testing.YamlPlans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataRowsTest {
    private static final UsedVariables USED =
            new UsedVariables(Set.of("title", "size", "url"), Set.of("title", "size"));

    private final List<String> seen = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void rowsComeInOrderAndStartAgain() throws Exception {
        run("sequential", "loops=7").assertExit(0);

        assertThat(seen).containsExactly("before", "a", "b", "c", "d", "e", "a", "b", "after");
    }

    @Test
    void eachRowIsUsedOnceAndThenTheUsersEndWithANote() throws Exception {
        Engine.Outcome run = run("once", "threadCount=3", "loops=10").assertExit(0);

        assertThat(seen).containsExactlyInAnyOrder("before", "a", "b", "c", "d", "e", "after");
        assertThat(run.findings()).contains("ran out of data");
    }

    @Test
    void randomRowsFollowTheSeed() throws Exception {
        List<String> orders = new ArrayList<>();
        for (String seed : List.of("seed=1", "seed=1", "seed=2")) {
            seen.clear();
            run("random", "loops=40", seed).assertExit(0);
            orders.add(String.join("", seen.subList(1, 41)));
        }

        assertThat(orders.get(0))
                .isEqualTo(orders.get(1))
                .isNotEqualTo(orders.get(2))
                .contains("a", "b", "c", "d", "e");
    }

    @Test
    void enginesShareTheRowsOut() throws IOException {
        List<String> used = new ArrayList<>();
        for (int engine = 0; engine < 3; engine++) {
            DataFile file = file("title\na\nb\nc\nd\n", new Share(engine, 3));
            Stream.generate(file::unused).limit(5).flatMap(Optional::stream).forEach(row -> used.add(row.get("title")));
        }

        assertThat(used).containsExactlyInAnyOrder("a", "b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "title,size,URL\n\"a, b\",1,x\n",
                "\uFEFFTitle;SIZE;URL\r\n\r\na, b;1;x\r\n",
                "Notes, as of Monday\n\n title \tsize\tURL\t\na, b\t1\tx\n",
                "Title,,\n,,\ntitle,size,URL\n\"a, b\",1,x"
            })
    void aFileAsPeopleSaveItGivesTheSameRowAndLeavesAParameterAlone(String text) throws IOException {
        assertThat(file(text, Share.WHOLE).next())
                .containsAllEntriesOf(Map.of("title", "a, b", "size", "1", "URL", "x"))
                .doesNotContainKey("url");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|has no header row",
                "title|no rows",
                "title,Title/a,b|two columns are named",
                "title/a,b|line 2: found 2 values"
            })
    void aFileThatCannotBeUsedSaysWhy(String text, String message) {
        assertThatThrownBy(() -> file(text.replace('/', '\n'), Share.WHOLE)).hasMessageContaining(message);
    }

    private DataFile file(String text, Share share) throws IOException {
        return new DataFile(Files.writeString(folder.resolve("rows.csv"), text), Encoding.UTF_8, USED, share);
    }

    private Engine.Outcome run(String order, String... properties) throws Exception {
        Files.writeString(folder.resolve("rows.csv"), "Our notes\nTitle;n\na;1\nb;2\nc;3\nd;4\ne;5\n");
        try (WebServer server = new WebServer()) {
            String base = server.page("/", 200, exchange -> {
                seen.add(exchange.getRequestURI().getPath().substring(1));
                return "";
            });
            return YamlPlans.run(folder, """
                    http: {base: '%s'}
                    data:
                      - csv: rows.csv
                        order: %s
                    setUp: [get: /before]
                    tearDown: [get: /after]
                    steps:
                      - get: /${title}
                    """.formatted(base, order), properties);
        }
    }
}
