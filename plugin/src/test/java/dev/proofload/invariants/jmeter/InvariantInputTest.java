package dev.proofload.invariants.jmeter;

import static dev.proofload.invariants.jmeter.InvariantsTest.BUY;
import static dev.proofload.invariants.jmeter.InvariantsTest.EXAMPLE;
import static dev.proofload.invariants.jmeter.InvariantsTest.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.plan.PlanCheck;
import dev.proofload.plan.PlanFormats;
import dev.proofload.settings.BadInputException;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvariantInputTest {
    private final TinyStore store = new TinyStore();

    @TempDir
    Path folder;

    InvariantInputTest() throws IOException {}

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            kind: unique       | kind: set                      | one of counter, unique, register
            kind: unique       | kind: unique\\n    min: 0      | min is for the kind counter
            kind: unique       | kind: unique\\n    read: {url: x} | read.url is for the kind counter or register
            min: 0             | min: none                      | expected a number
            [bolts, nuts]      | 9..1                           | counts upwards
            add: -1            | add: -1\\n        read: $.a    | this has 2
            add: -1            | comment: x                     | this has none
            claim: $.ticket    | claim: $.ticket[               | a JSON path
            times: 2           | twice: 0.1                     | a share such as 10%
            abortCodes: 409    | abortCodes: 400-499            | codes with commas
            abortCodes: 409    | abortCode: 409                 | Did you mean "abortCodes"?
            """)
    void aMistakeInOneElementIsToldWithItsLine(String right, String wrong, String message) throws IOException {
        Path plan = store.write(folder, EXAMPLE.replace(right, wrong.replace("\\n", "\n")));

        assertThatThrownBy(() -> PlanFormats.read(plan))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("plan.yaml:", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            invariant: stock   | invariant: stok                | Did you mean "stock"?
            invariant: tickets | invariant: stock               | "claim" is for an invariant of the kind unique
            key: bolts         | key: screws                    | expected one of its keys: bolts, nuts
            key: bolts         | key: ${__P(item,screws)}       | expected one of its keys: bolts, nuts
            key: bolts         | comment: x                     | found nothing, expected one of its keys
            key: bolts         | key: $.item                    | cannot come from the reply
            key: bolts         | key: ${__Random(1,2)}          | may give another value
            add: -1            | add: one                       | found "one", expected a number
            add: -1            | add: -${url}                   | expected a number
            write: ${writeValue} | write: hello                 | such as ${writeValue}
            claim: $.ticket    | claim: ticket                  | such as $.id or a variable
            url: ${url}/stock/{key} | url:                      | a counter needs a reader
            keys: [bolts, nuts] | comment: x                    | needs the keys
            /stock/{key}       | /stock/{id}                    | found the placeholder {id}
            /stock/{key}       | /stock                         | cannot tell the keys apart
            valuePath: $.left  | valuePath: $.name              | the value that was read for the key "bolts": found "x"
            name: tickets      | name: stock                    | another has this name
            name: tickets      | name: two words                | An invariant
            kind: unique       | kind: unique\\n  - {name: spare, kind: unique} | no step has an effect on it
            steps:             | effects: {invariant: memo, read: $.a}\\nsteps: | belongs to no step
            get: /memo/a       | think: 1ms                     | makes no sample
            get: /memo/a       | websocket-close:\\n    retry: 1 | cannot be retried
            steps:             | steps:\\n  - {get: /a, abortCodes: 422} | is for steps with effects
            times: 2           | times: ${later}                | known before the load
            """)
    void aMistakeExitsTwoBeforeAnyLoad(String right, String wrong, String message) throws Exception {
        Engine.Outcome run = store.run(folder, EXAMPLE.replace(right, wrong.replace("\\n", "\n")))
                .assertExit(2);

        assertThat(run.findings()).contains(message);
        assertThat(store.requests).allMatch(request -> request.startsWith("GET /stock"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key: bolts | key: '${item}' | found "x", expected one of its keys
            add: -1    | add: '${item}' | found "x", expected a number
            """)
    void aMistakeThatOnlyAUserMeetsFailsItsStepUnsent(String right, String wrong, String message) throws Exception {
        String steps =
                BUY.replace(right, wrong).replace("steps:\n", "steps:\n  - {get: /stock/nuts, keep: {item: $.name}}\n");

        assertThat(store.run(folder, STOCK + steps).assertExit(1).console()).contains(message);
        assertThat(store.purchases).isEmpty();
    }

    @Test
    void aReplyThatLacksItsClaimFailsTheStepAndStillCounts() throws Exception {
        Engine.Outcome run =
                store.run(folder, EXAMPLE.replace("$.ticket", "$.seat")).assertExit(1);

        assertThat(run.console()).contains("expected a value at $.seat");
        assertThat(run.findingCodes()).doesNotContain("invariant-broken");
        assertThat(InvariantsTest.figure(run, "stock", "acknowledged")).isEqualTo(1);
    }

    @Test
    void checkKnowsTheVariablesAndTheInvariants() throws IOException {
        String plan = EXAMPLE.replace("/bolts/buy", "/bolts/buy?k=${idempotencyKey}&o=${writeOutcome}");

        assertThat(new PlanCheck(store.write(folder, plan), Map.of()).mistakes())
                .isEmpty();
        assertThat(new PlanCheck(store.write(folder, plan.replace("invariant: stock", "invariant: stok")), Map.of())
                        .mistakes())
                .singleElement()
                .asString()
                .contains("Did you mean \"stock\"?");
    }

    @Test
    void aPlanTakenToJmxRunsAndReadsBackAsItWasWritten() throws Exception {
        String written = EXAMPLE.replace("409", "422")
                .replace("times: 2", "times: 3")
                .replace("staleAfter: 0ms", "staleAfter: 5ms");
        Path jmx = folder.resolve("plan.jmx");
        Path again = folder.resolve("again.yaml");

        PlanFormats.write(jmx, PlanFormats.read(store.write(folder, written)));
        PlanFormats.write(again, PlanFormats.read(jmx));

        assertThat(Files.readString(again))
                .doesNotContain("element:", "outcome:")
                .contains("    abortCodes: 422\n", "valuePath: $.left", "claim: $.ticket", "times: 3");
        assertThat(InvariantsTest.figure(Engine.run(jmx, store.quick()).assertExit(0), "tickets", "acknowledged"))
                .isEqualTo(1);
        assertThat(InvariantsTest.figure(Engine.run(again, store.quick()).assertExit(0), "memo", "acknowledged"))
                .isEqualTo(2);
    }
}
