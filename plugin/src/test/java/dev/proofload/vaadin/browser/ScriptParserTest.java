package dev.proofload.vaadin.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptParserTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "this.$connector.setSelectionMode($0)",
                "return (async function() { if (this.$connector) { this.$connector.setSelectionMode($0) }}).apply($1)",
                "return (async function() { this.$connector?.setSelectionMode($0)}).apply($1)",
                "this\n  ?.$connector // when it is there\n  ?.setSelectionMode?.( $0 );",
                "setTimeout(() => this.$connector.setSelectionMode({mode: $0}))"
            })
    void aCallIsFoundHoweverItIsWorded(String script) {
        assertThat(ScriptParser.read(script))
                .containsOnlyOnce(
                        new Operation(Operation.Type.CALL, "this.$connector", "setSelectionMode", List.of("$0")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "this.addEventListener('click', () => history.back())",
                "this.addEventListener('click', function (event) { if (event) { history.back(); } })",
                "return (async function() { this.onclick = (event) => { history.back() } }).apply($0)",
                "console.log('history.back()') /* history.back() */"
            })
    void whatRunsLaterOrIsOnlyQuotedIsNoOperation(String script) {
        assertThat(ScriptParser.read(script))
                .isNotEmpty()
                .noneMatch(found -> found.name().equals("back"));
    }

    @Test
    void literalsAreKeptAndAnythingComputedIsMarked() {
        assertThat(ScriptParser.read(
                        "window.history.go(-2); const n = 1; location.href = 'a/' + n; return window.name"))
                .map(found -> found + " " + found.values())
                .containsExactly("history.go() [-2]", "location.href = ... ['a/', ?, ?]", "return name []");
    }

    @Property(seed = "17")
    void anyTextCanBeRead(
            @ForAll @Chars({'(', ')', '{', '}', '[', ']', '\'', '\\', '.', '=', '>', '$', '0', 'a', ';', '/', '*', ' '})
                    String text) {
        assertThat(ScriptParser.read(text + "function" + text + "return" + text))
                .allMatch(found -> found.values().size() <= 20);
    }

    @Property(seed = "17")
    void firstVisitsKeepTheirShareFromTheStart(@ForAll @IntRange(max = 100) int returning) {
        FirstVisits visits = new FirstVisits(returning);
        List<Boolean> first = Stream.generate(visits::isNextFirst).limit(100).toList();
        assertThat(Collections.frequency(first, false)).isEqualTo(returning);
        assertThat(first.get(0)).isEqualTo(returning < 100);
    }

    @Test
    void aChunkIsLoadedOnlyForItsKeys() {
        String one = "1".repeat(64);
        String two = "2".repeat(64);
        Imports imports =
                Imports.ofScript("import{a}from\"./base.js\";import(`./FlowClient-x.js`);import(\"./lazy.js\");"
                        + "(k===`" + one + "`||k===`" + two + "`)&&all.push(import(\"./chunk-a.js\"))");
        assertThat(imports.always()).containsExactly("./base.js", "./FlowClient-x.js");
        assertThat(imports.onDemand()).isEqualTo(Map.of(one, List.of("./chunk-a.js"), two, List.of("./chunk-a.js")));
    }
}
