package dev.proofload.vaadin.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripted messages, in which {@code #n} is a node's id and {@code @n} a row's key. Both differ between sessions. */
class CallComparisonTest {
    private static final String SCREEN = """
            {'appConfig':{'v-uiId':0,'uidl':{'syncId':0,'changes':[
            {'node':1,'type':'splice','feat':2,'index':0,'addNodes':[#2,#3,#4,#5,#6,#8]},
            {'node':#2,'type':'put','feat':0,'key':'tag','value':'vaadin-text-field'},
            {'node':#2,'type':'put','feat':1,'key':'label','value':'Name'},
            {'node':#3,'type':'put','feat':0,'key':'tag','value':'vaadin-text-field'},
            {'node':#3,'type':'put','feat':1,'key':'label','value':'City'},
            {'node':#4,'type':'put','feat':0,'key':'tag','value':'vaadin-password-field'},
            {'node':#5,'type':'put','feat':0,'key':'tag','value':'vaadin-button'},
            {'node':#6,'type':'put','feat':0,'key':'tag','value':'vaadin-grid'},
            {'node':#6,'type':'splice','feat':2,'index':0,'addNodes':[#7]},
            {'node':#7,'type':'put','feat':0,'key':'tag','value':'vaadin-grid-column'},
            {'node':#7,'type':'put','feat':1,'key':'path','value':'col0'},
            {'node':#8,'type':'put','feat':0,'key':'tag','value':'star-rating'}],
            'execute':[[{'@v-node':#6},2,'$0.$connector.updateSize($1)'],
            [{'@v-node':#6},0,[{'key':'@1','col0':'Ann'},{'key':'@2','col0':'Bo'}],'$0.$connector.set($1,$2)']]}}}""";

    private static final List<Map.Entry<String, String>> STEPS = List.of(
            Map.entry("type", "{'type':'mSync','node':#2,'property':'value','value':'Grace'}"),
            Map.entry("secret", "{'type':'mSync','node':#4,'property':'value','value':'sesame'}"),
            Map.entry("select", """
                    {'type':'publishedEventHandler','node':#6,'templateEventMethodName':'select','templateEventMethodArgs':['@1']},
                    {'type':'event','node':#6,'event':'item-click','data':{'event.detail.internalColumnId':'col0'}}"""),
            Map.entry("rate", "{'type':'mSync','node':#8,'property':'stars','value':4}"),
            Map.entry(
                    "save",
                    "{'type':'event','node':#5,'event':'click','data':{'event.clientX':7,'event.ctrlKey':false}}"));

    @Test
    void aPageWhoseRepliesTheBrowserForgotStillCountsAsLoaded() {
        CallReader reader = new CallReader();
        reader.load(new byte[0]);

        String load = "{'rpc':[{'type':'event','node':1,'event':'ui-navigate','data':{'route':'/login'}}]}";

        assertThat(reader.read(load.replace('\'', '"'), "entry 9"))
                .extracting(ServerCall::text)
                .containsExactly("load {\"route\":\"login\"} on body");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'Grace'             | 'Grac'              | type   | "Grace"         | "Grac"
            'node':#2           | 'node':#3           | type   | "Name"          | "City"
            ['@1']              | ['@2']              | select | Ann             | Bo
            'select'            | 'deselect'          | select | method select   | method deselect
            'col0'              | 'col1'              | select | col0            | col1
            'item-click'        | 'focus'             | select | item-click      | set stars
            'stars'             | 'hearts'            | rate   | set stars       | set hearts
            'value':4           | 'value':5           | rate   | stars 4         | stars 5
            'event':'click'     | 'event':'dblclick'  | save   | event click     | event dblclick
            ctrlKey':false      | ctrlKey':true       | save   | event click     | ctrlKey
            'event':'click'     | 'event':'blur'      | the one after rate | event click | nothing more
            ctrlKey':false}}    | a':0}},{'type':'event','node':#5,'event':'click'} | save | nothing more | event click
            """)
    void aFaultIsNamedWithItsStep(String right, String wrong, String step, String recorded, String replayed) {
        CallComparison comparison = new CallComparison(session(0, "", ""), session(20, right, wrong));

        assertThat(comparison.difference().orElseThrow().lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("The first step that differs is " + step + "."),
                        line -> assertThat(line).contains("Recorded: ", recorded),
                        line -> assertThat(line).contains("Replayed: ", replayed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            clientX':7 | clientX':900
            'sesame'   | 'another'
            'Grace'}   | 'G'},{'type':'mSync','node':#2,'property':'value','value':'Grace'}
            'Grace'}   | 'Grace'},{'type':'event','node':#2,'event':'change'},{'type':'event','node':#2,'event':'blur'}
            'Grace'}   | 'Grace'},{'type':'mSync','node':#3,'property':'value','value':''}
            'Grace'}   | 'Grace'},{'type':'publishedEventHandler','node':#6,'templateEventMethodName':'confirmUpdate'}
            """)
    void whatBelongsToASessionIsNoDifference(String one, String other) {
        CallComparison comparison = new CallComparison(session(0, one, other), session(20, "", ""));

        assertThat(comparison.difference()).isEmpty();
        assertThat(comparison.same()).isEqualTo(6);
    }

    @Test
    void aPasswordIsNotKept() {
        assertThat(session(0, "", "").toString()).contains("password-field").doesNotContain("sesame");
    }

    private static List<ServerCall> session(int offset, String right, String wrong) {
        CallReader reader = new CallReader();
        reader.load(json(SCREEN, offset).getBytes(StandardCharsets.UTF_8));
        List<ServerCall> calls = new ArrayList<>();
        STEPS.forEach(step -> calls.addAll(reader.read(
                json("{'rpc':[" + step.getValue().replace(right, wrong) + "]}", offset), step.getKey())));
        return calls;
    }

    private static String json(String text, int offset) {
        return Pattern.compile("[#@](\\d)")
                .matcher(text.replace('\'', '"'))
                .replaceAll(id -> Integer.toString(offset + Integer.parseInt(id.group(1))));
    }
}
