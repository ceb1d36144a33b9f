package dev.proofload.atomicity.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Write;
import dev.proofload.expect.JsonSelector;
import dev.proofload.run.Share;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.Entries;
import dev.proofload.stores.read.ParticipantFields;
import dev.proofload.stores.read.Query;
import dev.proofload.stores.read.ReplyEntries;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplyEntriesTest {
    private static final Write WRITE = new Write("k1", "k1", "15.50", Map.of(), 7, 1, 0, 0, Outcome.ACKNOWLEDGED, "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /{id} |                                   | {'v':15.5}                                  | PRESENT
            /{id} |                                   | the value is 15.50.                         | PRESENT
            /{id} |                                   | {'v':115.50}                                | DIVERGENT
            /{id} |                                   | <html>Please log in</html>                  | DIVERGENT
            /{id} |                                   | []                                          | ABSENT
            /{id} |                                   | ""                                          | ABSENT
            /{id} | expect=                           | ""                                          | PRESENT
            /{id} | expect=;absentWhen=^$             | ""                                          | ABSENT
            /{id} |                                   | {}                                          | ABSENT
            /{id} | expect=                           | {'data':{'items':[],'total':0},'next':null} | ABSENT
            /{id} | expect=                           | {'state':'PAID','tags':[]}                  | PRESENT
            /{ids}|                                   | {'k1':null}                                 | ABSENT
            /all  |                                   | {'id':'k1','v':15.5,'tags':['a']} {'v':2}   | PRESENT
            /all  | keyPath=id;valuePath=v            | {'id':'k0'} {'id':'k1','v':15.5,'tags':[1]} | PRESENT
            /all  |                                   | [{'id':'k1','v':15.5},{'id':'k2','v':15.5}] | PRESENT
            /{id} |                                   | [{'v':15.5},{'v':15.5}]                     | DUPLICATE
            /{id} |                                   | [{'v':15.5,'again':15.5},{'line':2}]        | PRESENT
            /{id} | expect=                           | [{'line':1},{'line':2}]                     | PRESENT
            /{id} | valuePath=$.v                     | {'v':1,'other':15.5}                        | DIVERGENT
            /{id} | valuePath=$.l[?(@.k==2)].v        | {'l':[{'k':1,'v':1},{'k':2,'v':15.5}]}      | PRESENT
            /{id} | entriesPath=$.entry               | {'found':false}                             | ABSENT
            /{id} | absentWhen=false                  | {'found':false}                             | ABSENT
            /{id} | preparedWhen=PENDING              | {'state':'PENDING','v':15.5}                | PREPARED
            /all  |                                   | [{'id':'k1','v':'15.5','copy':15.5}]        | PRESENT
            /all  |                                   | {'a':[{'v':15.5}],'audit':[{'v':15.5}]}     | PRESENT
            /all  |                                   | {'data':{'items':[{'v':15.5},{'v':15.5}]}}  | DUPLICATE
            /all  |                                   | {'k1':'15.50','k2':'3'}                     | PRESENT
            /all  |                                   | k1=15.50                                    | PRESENT
            /all  |                                   | [{'id':'k1','v':3}]                         | DIVERGENT
            /all  |                                   | [{'id':'k12','v':15.501}]                   | ABSENT
            /all  | keyPath=id;valuePath=v            | [{'id':'k1','v':15.5},{'id':'k1','v':2}]    | DIVERGENT
            /all  | keyPath=id;valuePath=v            | {'id':'k0','v':1} {'id':'k1','v':15.5}      | PRESENT
            /all  | keyPath=t;key={value};valuePath=s;expect={user};entriesPath=$.e[*] | {'e':[{'s':7,'t':'15.500'}]} | PRESENT
            /all  | keyPath=id;expect=;entriesPath=e  | {'other':[{'id':'k1'}],'e':[]}              | ABSENT
            """)
    void aReplyIsReadAsItsSettingsSay(String url, String settings, String reply, Presence expected) throws IOException {
        DeclaredParticipant declared = declared(url, settings);
        assertThat(EntryMatch.about(
                                read(declared, reply),
                                WRITE,
                                Query.of(declared).get(0),
                                declared.get(ParticipantFields.EXPECT).fillOrEmpty(WRITE),
                                0,
                                0)
                        .presence())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'items':[1,2],'total':2,'next':null,'hasMore':false} | false
            {'items':[1,2],'page':{'totalElements':3}}            | true
            {'items':[1,2],'next_page_token':'abc'}               | true
            [{'total':99,'next':'x'}]                             | false
            """)
    void aListingThatTellsOfMoreIsNoticed(String reply, boolean more) throws IOException {
        assertThat(read(declared("/all", null), reply).saysMore()).isEqualTo(more);
    }

    @Test
    void aListingThatIsCutOffIsUnreadableAndNotShort() {
        assertThatThrownBy(() -> read(declared("/all", null), "[{'v':1},")).isInstanceOf(IOException.class);
    }

    @Property(tries = 200, seed = "6")
    void anyValueIsFoundUnderAnyKeyAndStaysTextInAQuery(@ForAll String key, @ForAll String value) throws IOException {
        Write write = new Write("k" + key, "r", "v" + value, Map.of(), 1, 1, 0, 0, Outcome.UNKNOWN, "");
        Query query = Query.of(declared("/all", "keyPath=id;valuePath=v")).get(0);
        Entries found = new Entries();
        found.add(write.id(), write.value(), false);
        Query lookUp = Query.of(declared("/{id}", "query={\"id\":\"{id}\"}")).get(0);

        assertThat(EntryMatch.about(found, write, query, write.value(), 0, 0).presence())
                .isEqualTo(Presence.PRESENT);
        assertThat(EntryMatch.about(found, write, query, write.value() + "x", 0, 0)
                        .presence())
                .isEqualTo(Presence.DIVERGENT);
        assertThat(JsonSelector.of("id").in(lookUp.filledJson(List.of(write)))).isEqualTo(write.id());
        assertThat(lookUp.filledUrl(List.of(write))).matches("/[\\w%.*-]+");
    }

    private static DeclaredParticipant declared(String url, String settings) {
        Map<String, String> texts = new HashMap<>(Map.of("url", url));
        for (String setting : StringUtils.split(Objects.toString(settings, ""), ';')) {
            texts.put(StringUtils.substringBefore(setting, "="), StringUtils.substringAfter(setting, "="));
        }
        return new DeclaredParticipant("p", texts, Path.of(""));
    }

    private static Entries read(DeclaredParticipant declared, String reply) throws IOException {
        Entries found = new Entries();
        List<Query> queries = Query.of(declared);
        byte[] bytes = reply.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        new ReplyEntries(declared, queries)
                .read(new ByteArrayInputStream(bytes), queries.get(0), List.of(WRITE), found);
        return found;
    }

    @ParameterizedTest
    @EnumSource(IdGenerator.Format.class)
    void aMadeValueIsFoundInAListingInsideALongerWord(IdGenerator.Format format) throws IOException {
        String value = new IdGenerator(new Share(0, 1)).next(format);
        Write write = new Write("k1", "k1", value, Map.of(), 1, 1, 0, 0, Outcome.ACKNOWLEDGED, "");
        DeclaredParticipant declared = declared("/all", null);

        assertThat(EntryMatch.about(
                                read(declared, "[{'id':'k1','note':'load-" + value + "_x'}]"),
                                write,
                                Query.of(declared).get(0),
                                value,
                                0,
                                0)
                        .presence())
                .isEqualTo(Presence.PRESENT);
    }

    @Test
    void aWriteWithoutAnIdIsFoundByItsReferenceInAListing() throws IOException {
        Write unanswered = new Write("", "r1", "15.50", Map.of(), 1, 1, 0, 0, Outcome.UNKNOWN, "");
        DeclaredParticipant declared = declared("/all", "keyPath=id;valuePath=v;referencePath=ref");
        List<Query> queries = Query.of(declared);
        Entries found = new Entries();
        byte[] reply = "[{\"id\":7,\"ref\":\"r1\",\"v\":15.5}]".getBytes(StandardCharsets.UTF_8);
        new ReplyEntries(declared, queries).read(new ByteArrayInputStream(reply), queries.get(1), List.of(), found);

        assertThat(queries).extracting(query -> query.canTrace(unanswered)).containsExactly(false, true);
        assertThat(EntryMatch.about(found, unanswered, queries.get(1), "15.50", 0, 0)
                        .presence())
                .isEqualTo(Presence.PRESENT);
    }

    @ParameterizedTest
    @CsvSource({"store.get(id), false", "store.get(reference), true"})
    void aScriptIsAskedAboutAWriteWithoutAnIdOnlyIfItCanUseAnotherKey(String script, boolean asked) {
        Write unanswered = new Write("", "r1", "15.50", Map.of(), 1, 1, 0, 0, Outcome.UNKNOWN, "");

        assertThat(Query.of(declared("", "type=groovy;script=" + script)).get(0).canTrace(unanswered))
                .isEqualTo(asked);
    }
}
