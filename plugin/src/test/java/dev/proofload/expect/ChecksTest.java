package dev.proofload.expect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
    private static final String ORDER = """
            {"id": 9007199254740993, "price": 10.50, "zip": "010", "note": null, "paid": true, "state": "absent",
             "token": "s3cr3t-value", "tags": ["a", "b"], "none": [], "tiny": 0.0000001,
             "items": [{"name": "nut", "n": 1}, {"name": "bolt", "n": 20}]}""";
    private static final String PAGE = """
            <h1> Your  orders </h1><ul><li id="o-1">Milk<li id="o-2" data-by="O'Brien [1]">Bread (white</ul>
            <form><input type="hidden" name="csrf" value="a&amp;b-0123456789"></form>""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    $.id                           | 9007199254740993   | 9007199254740992
                    $.id                           | > 9007199254740992 | > 9007199254740993
                    $.price                        | 10.5               | 10.500000000000000001
                    $.price                        | between 10 and 11  | between 11 and 12
                    $.price                        | <=10.5             | < 10.5
                    $.zip                          | 010                | 10
                    $.zip                          | is string          | is number
                    $.note                         | null               | absent
                    $.paid                         | != false           | != true
                    $.state                        | == absent          | absent
                    $.state                        | matches ^ab        | not matches ^ab
                    $.state                        | contains "bs"      | size 5
                    $.nope                         | absent             | != 1
                    $.tags                         | ["a", "b"]         | ["b", "a"]
                    $.tags                         | contains b         | not contains b
                    $.none                         | size 0             | size > 0
                    $.items[1]                     | {"n": 2e1, "name": "bolt"} | {"n": 20}
                    $.items[-1].n                  | 20                 | 1
                    $.items[*].n                   | > 0                | > 1
                    $.items[*].name                | contains nut       | contains nu
                    $.items.length()               | 2                  | 3
                    $.items[?(@.n > 5)].name       | bolt               | nut
                    $.items[?(@.n > 50)]           | absent             | exists
                    $.items[?(@.n > 50)].n         | size 0             | > 0
                    $[?(@.id == 9007199254740993)] | exists             | absent
                    $[?(@.id == 9007199254740992)] | absent             | exists
                    $.items[?(@.n == '20')].name   | bolt               | nut
                    items[0].name                  | nut                | Nut
                    """)
    void aJsonCheckHoldsForOneConditionAndFailsForAnother(String path, String right, String wrong) {
        FakeExchange reply = new FakeExchange(ORDER);

        assertThat(reply.check(CheckFields.JSON, path + ": " + right)).isEmpty();
        assertThat(reply.check(CheckFields.JSON, path + ": " + wrong)).contains(path + ": expected ", ", found ");
    }

    @Test
    void aFailureShowsThePathTheExpectedAndTheFoundButNoSecret() {
        FakeExchange reply = new FakeExchange(ORDER).variable("name", "screw");

        assertThat(reply.check(CheckFields.JSON, "$.items[0].name: ${name}\n$.tags: size >= 3\n$.token: size 3"))
                .startsWith("$.items[0].name: expected \"screw\", found \"nut\".\n"
                        + "$.tags: expected size >= 3, found size 2 in [\"a\",\"b\"].\n$.token: expected size 3")
                .doesNotContain("s3cr3t");
        assertThat(reply.check(CheckFields.JSON, "$.nope: 1"))
                .contains("found nothing")
                .doesNotContain("s3cr3t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>", "{\"a\": 1", "{\"a\": 1} {}", "{\"a\": 1, \"b\": [}"})
    void aBodyThatIsNotJsonFailsOnceEvenWhereNothingIsExpected(String body) {
        assertThat(new FakeExchange(body).check(CheckFields.JSON, "$.a: 1\n$.z: absent"))
                .startsWith("Expected JSON. ")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exists", "> 0", "size 1", ".*", "1\n$.b: 2", "${other}", "\"1\""})
    void aVariableIsNeverACondition(String value) {
        FakeExchange reply = new FakeExchange("{\"a\": \"1\"}").variable("v", value);

        assertThat(reply.check(CheckFields.JSON, "$.a: ${v}")).contains("found \"1\"");
        assertThat(reply.check(CheckFields.JSON, "$.a: matches ^${v}")).contains("found \"1\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    h1                       | Your orders      | Your
                    li                       | Milk             | not contains Milk
                    li                       | size 2           | size 3
                    .error                   | absent           | exists
                    input[name=csrf] @value  | contains a&b     | absent
                    li[data-by="${by}"] @id  | o-2              | o-1
                    li:contains(${text}) @id | o-2              | o-1
                    ul > #o-${n}             | Milk             | size 2
                    """)
    void aCssCheckHoldsForOneConditionAndFailsForAnother(String selector, String right, String wrong) {
        FakeExchange reply = new FakeExchange(PAGE)
                .variable("by", "O'Brien [1]")
                .variable("text", "Bread (white")
                .variable("n", "1");

        assertThat(reply.check(CheckFields.CSS, selector + ": " + right)).isEmpty();
        assertThat(reply.check(CheckFields.CSS, selector + ": " + wrong))
                .contains(selector + ": expected ")
                .doesNotContain("found \"a&b");
    }

    @Test
    void headersTakeAValueAPrefixOrACondition() {
        FakeExchange reply =
                new FakeExchange("").header("ETag", "\"7\"").header("Age", "12").variable("v", "1*");

        assertThat(reply.check(CheckFields.HEADERS, "ETag: \"7\"\nAge: 1*\nAge: < 60\nVia: absent"))
                .isEmpty();
        assertThat(reply.check(CheckFields.HEADERS, "Age: ${v}\nAge: > 60\nVia: exists"))
                .hasLineCount(3)
                .contains("Expected the header \"Age: > 60\", found \"12\".");
    }

    @Test
    void theBodyIsCheckedByTextExpressionAndCondition() {
        FakeExchange reply = new FakeExchange("Order 17 saved");

        assertThat(reply.check(CheckFields.TEXT, "17 s")
                        + reply.check(CheckFields.REGEX, "Order \\d+")
                        + reply.check(CheckFields.BODY, "not contains Exception\nsize < 20"))
                .isEmpty();
        assertThat(reply.check(CheckFields.REGEX, "^\\d+"))
                .isEqualTo("Expected the body to match ^\\d+. The body is: Order 17 saved");
        assertThat(reply.check(CheckFields.BODY, "not contains saved"))
                .startsWith("body: expected not contains saved.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(.*a){12}x", "(a|b)*x"})
    void aCostlyExpressionIsGivenUp(String regex) {
        assertThatThrownBy(() -> new FakeExchange("a".repeat(100_000)).check(CheckFields.REGEX, regex))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("was given up on a text of 100000 characters");
    }

    @Test
    void whatCannotBeACheckIsRefusedWhenItIsRead() {
        for (String line : List.of("$.a: > many", "$.a: matches (", "$.a[: 1", "$[?(@.a =~ /x/)]: exists", "$.a")) {
            assertThatThrownBy(() -> CheckFields.JSON.parse(line), line).isInstanceOf(BadInputException.class);
        }
        for (String line : List.of("a:nope: 1", "p:matches(x): exists", "${tag}: exists")) {
            assertThatThrownBy(() -> CheckFields.CSS.parse(line), line).isInstanceOf(BadInputException.class);
        }
        assertThatThrownBy(() -> CheckFields.KEEP.parse("id: id"))
                .hasMessageContaining("expected a JSON path such as $.id");
    }

    @Test
    void statusesTakeClasses() {
        StatusCodes codes = StatusCodes.of("404, 2XX");

        assertThat(List.of(199, 200, 299, 300, 404)).filteredOn(codes::contains).containsExactly(200, 299, 404);
        assertThat(codes).hasToString("404 or 200 to 299");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
                    $.id                                ; 9007199254740993
                    $.price                             ; 10.50
                    $.tiny                              ; 0.0000001
                    $.tags                              ; ["a","b"]
                    $.items[?(@.name == 'bolt')].n      ; 20
                    all $.items[*].n                    ; [1,20]
                    optional $.nope                     ; ``
                    $.state | regex b(.)                ; s
                    header ETag                         ; "7"
                    cookie sid                          ; second-session
                    redirect | regex /notes/(\\d+)      ; 42
                    redirect | query next               ; /a b
                    regex "zip": "(\\d+)"               ; 010
                    all regex "n": (\\d+)               ; ["1","20"]
                    """)
    void keepsAValue(String source, String value) {
        FakeExchange reply = new FakeExchange(ORDER)
                .header("ETag", "\"7\"")
                .header("Set-Cookie", "sid=first-session", "sid=second-session; Path=/", "other=1")
                .header("Location", "http://shop.test/notes/42?next=%2Fa+b");

        assertThat(reply.keep("kept: " + source)).isEmpty();
        assertThat(reply.variables).containsEntry("kept", value);
    }

    @Test
    void keepsColumnsOfATableAndDecodesBase64() {
        FakeExchange table = new FakeExchange("1 updates.\nID\tNOTE\n7\taMOp\n8\tnull\n\n9\tlater");

        assertThat(table.keep("ids: all column id\nnotes: all column note | base64\nnone: optional column id | base64"))
                .isEmpty();

        assertThat(table.variables)
                .containsEntry("ids", "[\"7\",\"8\"]")
                .containsEntry("notes", "[\"hé\"]")
                .containsEntry("none", "");
    }

    @Test
    void keepsListsAndHiddenFields() {
        FakeExchange json = new FakeExchange(ORDER);
        FakeExchange page = new FakeExchange(PAGE);

        json.keep("names: $.items[*].name\nnone: $.none");
        page.keep("ids: all css li @id\nfield: css input[name=csrf] @value");

        assertThat(json.lists).containsEntry("names", List.of("nut", "bolt")).containsEntry("none", List.of());
        assertThat(page.lists).containsEntry("ids", List.of("o-1", "o-2"));
        assertThat(page.variables).containsEntry("field", "a&b-0123456789");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"$.nope", "$.note", "all $.none[*]", "header Via", "cookie sid", "redirect", "regex xyz", "css p"
            })
    void aMissingValueFailsAndNothingIsKept(String source) {
        FakeExchange reply = new FakeExchange(ORDER);

        assertThat(reply.keep("id: $.id\nother: " + source))
                .startsWith("keep other: expected a value at " + source + ", found nothing.");
        assertThat(reply.variables).isEmpty();
    }

    @Test
    void aKeptSecretIsMaskedWhateverItsVariableIsCalled() {
        FakeExchange reply = new FakeExchange(ORDER).header("Set-Cookie", "s=cookie-value");

        reply.keep("a: $.token\nb: cookie s\nc: secret $.items[1].name\nd: $.state");

        assertThat(reply.secrets().mask("s3cr3t-value, cookie-value, bolt, absent"))
                .doesNotContain("s3cr3t", "cookie-value", "bolt")
                .endsWith("absent");
    }
}
