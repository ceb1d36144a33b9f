package dev.proofload.plan.yaml;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlErrorsTest {
    private static final String START = "proofload: 1\nsteps:\n";

    @TempDir
    Path folder;

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("steps:\n  - get: /a", "1:1", "starts with \"proofload: 1\""),
                arguments("proofload: 2", "1:12", "a later release"),
                arguments("proofload: 1", "1:1", "has no steps"),
                arguments("proofload: 1\nstpes: []", "2:1", "Did you mean \"steps\"?"),
                arguments(START + "  - get: /a\nload:\n  threadcount: 2", "5:3", "Did you mean \"threadCount\"?"),
                arguments(START + "  - get: /a\nload:\n  threadCount: many", "5:16", "many"),
                arguments(START + "  - get: /a\nload: {shape: ramp, steps: [1, 2]}", "4:", "does not use steps"),
                arguments(START + "  - get: /a\nload: {steps: [1, 2], threadCount: 5}", "4:", "has the shape steps"),
                arguments(START + "  - get: /a\nload: {rate: 5, rampUpPeriod: 3}", "4:", "does not use rampUpPeriod"),
                arguments(START + "  - get: /a\nload: {stepDuration: 5}", "4:", "steps, breakpoint"),
                arguments(START + "  - gett: /a", "3:5", "Did you mean \"get\"?"),
                arguments(START + "  - get: /a\n    expcet: {status: 200}", "4:5", "Did you mean \"expect\"?"),
                arguments(START + "  - psot: /a\n    expect: {status: 200}", "3:5", "Did you mean \"post\"?"),
                arguments(START + "  - get: /a\n    expect: {stauts: 200}", "4:14", "Did you mean \"status\"?"),
                arguments(START + "  - get: /a\n    expect: hello", "4:13", "Its keys are"),
                arguments(START + "  - get: /a\n    get: /b", "4:5", "put a dash before it"),
                arguments(START + "  - get: /a\n    post: /b", "4:5", "\"post\" is not a key of get"),
                arguments(START + "  - get: /a\n    with:\n      - get: /b", "5:9", "no user would run it"),
                arguments(
                        START + "  - get: /a\nelements:\n  - repeat: 2\n    steps: [get: /b]", "5:5", "no user would"),
                arguments(START + "  - load: {loops: 2}\n    steps: [get: /b]", "3:5", "under \"groups\""),
                arguments(
                        "proofload: 1\ngroups:\n  - {load: {timeout: 1s}, steps: [get: /a]}\n  - steps: [get: /b]",
                        "3:13",
                        "the other groups too"),
                arguments(START + "  - name: Nothing", "3:5", "does not say what it does"),
                arguments(START + "  - post: /a\n    json: {title: ${title}}", "4:", "a variable needs quotes"),
                arguments(START + "\t- get: /a", "3:1", "indented with a tab"),
                arguments(START + "  - get: /a\nlimits:\n  - Create note: p99 < 1s", "5:5", "needs quotes"),
                arguments(START + "  - get: /a\nlimits:\n  - p99 << 1s", "5:5", "p99 << 1s"),
                arguments(START + "  - get: /a\n    expect:\n      json:\n        $.n: > 3", "6:", "as in \"> 3\""),
                arguments(
                        START + "  - get: /a\n    expect:\n      json:\n        $.n: != 3",
                        "6:14",
                        "starts with ! in quotes"),
                arguments(START + "  - click: #save", "3:", "for a comment"),
                arguments(START + "  - expect-text: Order #5", "3:18", "for a comment"),
                arguments(START + "  - expect-text: Note: saved", "3:", "holds a colon and a space"),
                arguments(START + "  - think: 2", "3:5", "as in 2s or 2ms"),
                arguments(START + "  - click:", "3:5", "needs a target"),
                arguments(
                        START + "  - click: Save\n    then:\n      - expect-notifcation: saved",
                        "5:7",
                        "expect-notification"),
                arguments(START + "  - while: ${a} exists\n    steps: [get: /a]", "3:5", "needs \"max\""),
                arguments(START + "  - if: count > 3\n    steps: [get: /a]", "3:9", "${count} > 3"),
                arguments(START + "  - repeat: 3", "3:5", "has no steps"),
                arguments(START + "  - forEach: ids\n    steps: [get: /a]", "3:5", "needs \"as\""),
                arguments(START + "  - include: plan.yaml", "3:14", "includes itself"),
                arguments(START + "  - get: !!java.net.URL /a", "3:10", "for a tag"),
                arguments(START + "  - get: /a\n---\nproofload: 1", "5:1", "a second document"),
                arguments(START + "  - " + "[".repeat(5000), "3:", "more than 100 deep"),
                arguments(
                        "proofload: 1\njourneys:\n  - {weight: 1, steps: [get: /a]}\n  - {steps: [get: /b]}",
                        "4:5",
                        "every journey"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsToldWithItsPlaceAndItsCure(String plan, String place, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("plan.yaml"), plan);

        assertThatThrownBy(() -> YamlPlanReader.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + ":" + place)
                .hasMessageContaining(words);
    }

    @Test
    void aliasesThatMultiplyAreRefused() {
        String text = "a0: &a0 [x, x]\n"
                + IntStream.range(1, 40)
                        .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
                        .collect(Collectors.joining());

        assertThatThrownBy(() -> YamlReader.read("big.yaml", text)).hasMessageContaining("more than 1,000,000 values");
    }
}
