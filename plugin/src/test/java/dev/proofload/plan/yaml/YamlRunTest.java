package dev.proofload.plan.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlRunTest {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final WebServer server;
    private final String url;

    @TempDir
    Path folder;

    YamlRunTest() throws IOException {
        server = new WebServer();
        AtomicInteger polls = new AtomicInteger();
        url = StringUtils.removeEnd(
                server.page(
                        "/", exchange -> exchange.getRequestURI().getPath().equals("/broken") ? 500 : 200, exchange -> {
                            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                            seen.add((exchange.getRequestURI() + " " + body).strip());
                            boolean done = exchange.getRequestURI().getPath().equals("/poll")
                                    && polls.incrementAndGet() % 3 == 0;
                            return "{\"ids\": [7, 8], \"token\": \"a \\\"b\\\"\", \"done\": " + done + "}";
                        }),
                "/");
    }

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void everyKindOfControlSendsWhatItSays() throws Exception {
        Files.writeString(folder.resolve("shared.yaml"), "steps:\n  - get: /included\n");

        Engine.Outcome run = run("""
                load: {threadCount: 1, loops: 2, duration: 2m, timeout: 20s}
                setUp:
                  - get: /before
                    keep: {word: $.token, ids: "all $.ids[*]", none: "optional all $.no[*]"}
                tearDown:
                  - get: /after
                steps:
                  - transaction: All
                    steps:
                      - forEach: ids
                        as: id
                        steps:
                          - get: /item/${id}
                      - {forEach: none, as: id, steps: [get: /no]}
                      - {repeat: "${none_matchNr}", steps: [get: /no]}
                      - think: 1ms
                      - repeat: ${ids_matchNr}
                        steps: [include: shared.yaml]
                  - if: ['${word} == a "b"', '${ids} size 2', '${never} absent']
                    steps: [get: /yes]
                  - if: ${ids_1} > 100
                    steps: [get: /no]
                  - while: ${never} exists
                    max: 5
                    steps: [get: /no]
                  - until: ${done}
                    max: 5
                    steps:
                      - get: /poll
                        keep: {done: $.done}
                  - groovy: vars.put('sum', "${1 + 2}")
                  - post: /sum/${sum}/${__intSum(1,1)}
                    json: {a: no, b: 010, c: 1e3, d: 10, e: "10"}
                """).assertExit(0);

        List<String> loop = List.of(
                "/item/7",
                "/item/8",
                "/included",
                "/included",
                "/yes",
                "/poll",
                "/poll",
                "/poll",
                "/sum/3/2 {\"a\":\"no\",\"b\":\"010\",\"c\":\"1e3\",\"d\":10,\"e\":\"10\"}");
        assertThat(seen)
                .map(request -> request.replaceAll("(?<=[:,]) ", ""))
                .isEqualTo(Stream.of(List.of("/before"), loop, loop, List.of("/after"))
                        .flatMap(List::stream)
                        .toList());
        assertThat(run.total().path("count").asInt()).isEqualTo(18);
        assertThat(run.label("GET /item/{id}").path("count").asInt()).isEqualTo(4);
        assertThat(run.label("All").path("count").asInt()).isEqualTo(2);
    }

    @Test
    void groupsAndWeightsShareTheLoadAndAParameterOverridesIt() throws Exception {
        run("""
                groups:
                  - name: Mixed
                    load: {threadCount: 1, loops: 1}
                    journeys:
                      - {weight: 3, steps: [get: /often]}
                      - {weight: 1, steps: [get: /seldom]}
                  - name: Admin
                    load: {threadCount: 1, loops: !fixed 1}
                    steps: [get: /admin]
                """, "loops=8").assertExit(0);

        assertThat(seen.stream().collect(Collectors.groupingBy(path -> path, Collectors.counting())))
                .isEqualTo(Map.of("/often", 6L, "/seldom", 2L, "/admin", 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"get: /broken", "{repeat: 2, steps: [get: /broken]}"})
    void aFailedStepEndsItsLoop(String step) throws Exception {
        run("load: {threadCount: 1, loops: 2}\nlimits: errors <= 100%\nsteps: [get: /fine, " + step + ", get: /never]")
                .assertExit(0);

        assertThat(seen).containsExactly("/fine", "/broken", "/fine", "/broken");
    }

    @Test
    void aLimitOnErrorsExcusesNoWrongAnswerUnlessALimitNamesThem() throws Exception {
        String steps = "\nload: {threadCount: 1, loops: 1}\nsteps: [get: /a, {get: /b, expect: {text: missing}}]";

        assertThat(run("limits: errors <= 100%" + steps).assertExit(1).findings())
                .contains("wrong == 0");
        run("limits: [errors <= 100%, wrong <= 1]" + steps).assertExit(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {get: "/${nothing}"}                                | 1 | nothing
            {groovy: 'assert 1 + 1 == 3'}                       | 1 | assert 1 + 1 == 3
            {forEach: never, as: id, steps: [get: /b]}          | 1 | No list was kept as never
            {repeat: '${nothing}', steps: [get: /b]}            | 1 | expected a whole number
            {groovy: 'def ('}                                   | 2 | does not compile
            {until: '${url} absent', max: 2, steps: [get: /b]}  | 1 | After 2 rounds
            {if: '${nothing} > 1', steps: [get: /b]}            | 2 | nothing
            """)
    void aStepThatCannotDoItsWorkNeverPasses(String step, int status, String words) throws Exception {
        Engine.Outcome run = run("load: {threadCount: 1, loops: 1}\nsteps: [get: /a, " + step + "]")
                .assertExit(status);

        assertThat(run.console()).contains(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "load: {steps: [1, 2], stepRequests: 3, rampUpPeriod: 0}",
                "  shape: steps\nload: {steps: [1, 2], stepRequests: 3, threadCount: 9}"
            })
    void aLoadHasTheShapeThatItsSettingsOrItsParameterTell(String load) throws Exception {
        run(load + "\nsteps: [get: /a]").assertExit(0);

        assertThat(seen).hasSize(6);
    }

    @Test
    void aParameterThatTheShapeIgnoresGetsANote() throws Exception {
        Path plan = Files.writeString(
                folder.resolve("noted.yaml"),
                "proofload: 1\nload: {threadCount: 1, rampUpPeriod: 0}\nsteps: [get: '" + url + "/a']");

        assertThat(Engine.run(plan, "stepDuration=5").findings())
                .contains("has the shape ramp, which does not use stepDuration.");
        assertThat(Engine.run(plan, "threadCount=2").findings()).doesNotContain("does not use");
    }

    @Test
    void aParameterWithNoDefaultMustBeGiven() throws Exception {
        String plan = "  shop:\n  path: /${shop}/a,b)\nload: {threadCount: 1, loops: 1}\nsteps:\n  - get: ${path}";

        assertThat(run(plan).assertExit(2).findings()).contains("shop has no default");
        run(plan, "shop=north").assertExit(0);

        assertThat(seen).containsExactly("/north/a,b)");
    }

    @ParameterizedTest
    @CsvSource({"fail, 1, 2, /b /b /b /b", "continue, 0, 0, /b /b /after /b /b /after"})
    void aLoopThatIsUsedUpFailsLikeAnyStep(String atMax, int status, int errors, String sent) throws Exception {
        Engine.Outcome run = run("""
                load: {threadCount: 1, loops: 2}
                steps:
                  - transaction: Export
                    steps:
                      - {name: Wait, until: '${url} absent', max: 2, atMax: %s, steps: [get: /b]}
                  - get: /after
                """.formatted(atMax)).assertExit(status);

        assertThat(String.join(" ", seen)).isEqualTo(sent);
        assertThat(run.label("Export").path("errors").asInt()).isEqualTo(errors);
        assertThat(run.total().path("errors").asInt()).isEqualTo(errors);
        assertThat(run.summary().path("labels").has("Wait")).isEqualTo(errors > 0);
    }

    @Test
    void aLoopThatIsNotUsedUpAddsNoFindingOfItsOwn() throws Exception {
        String plan = """
                  time: 5s
                  never: ""
                load: {threadCount: 1, loops: 1}
                steps:
                  - {get: /a, timeout: '${time}'}
                  - {only-if: '${never} exists', steps: [{while: '${url} exists', max: 1, steps: [get: /b]}]}
                  - {until: '${url} exists', max: 1, steps: [get: /b]}
                """;

        assertThat(run(plan).assertExit(0).findingCodes()).isEmpty();
        assertThat(run(plan, "time=soon").assertExit(2).findingCodes()).hasSize(1);
    }

    @Test
    void aUserThatGoesOnAfterAUsedUpLoopGoesToTheNextStep() throws Exception {
        run("""
                load: {threadCount: 1, loops: 2, onError: continue}
                steps:
                  - {while: '${url} exists', max: 1, steps: [get: /b]}
                  - get: /after
                """).assertExit(1);

        assertThat(seen).containsExactly("/b", "/after", "/b", "/after");
    }

    @Test
    void stepsThatTheParametersLeaveOutAreNeitherCheckedNorRun() throws Exception {
        String plan = """
                  first: ""
                  second: ""
                  other: ""
                load: {threadCount: 1, loops: 2}
                setUp:
                  - {only-if: "${first} exists", steps: [get: "${first}"]}
                steps:
                  - {only-if: "${second} exists", steps: [get: "${second}"]}
                  - {only-if: "${other} exists", steps: [{get: /other, timeout: "${other}"}]}
                  - think: 1ms
                """;

        run(plan, "second=/b").assertExit(0);
        run(plan, "first=/a", "second=/c").assertExit(0);

        assertThat(run(plan, "other=soon").assertExit(2).findings()).contains("soon");
        assertThat(run(plan).assertExit(2).findings()).contains("no step to run", "${second} exists");
        assertThat(seen).containsExactly("/b", "/b", "/a", "/c", "/c");
    }

    private Engine.Outcome run(String rest, String... given) throws Exception {
        Path plan = Files.writeString(
                folder.resolve("plan.yaml"),
                "proofload: 1\nhttp:\n  base: ${url}\nparameters:\n  url: " + url + "\n" + rest);
        return Engine.run(plan, ArrayUtils.add(given, "proofload.smoke=true"));
    }
}
