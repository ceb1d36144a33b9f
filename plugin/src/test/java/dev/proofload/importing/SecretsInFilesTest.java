package dev.proofload.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.report.ConsoleReport;
import dev.proofload.report.SummaryJson;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsInFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
                        + "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n"
            })
    void aSecretThatALabelOrTheUrlNamesIsNotShown(String header) throws IOException {
        Summary summary = JtlFilesTest.judge(folder, header + """
                1800000000000,10,/a?token=hush1&passengers=2,200,OK,Users 1-1,text,true,,10,5,1,2,http://a/,9,0,1
                1800000000100,10,/a?token=hush2&passengers=2,200,OK,Users 1-1,text,true,,10,5,1,2,http://a/,9,0,1
                1800000000200,10,In\u001b[2J,401,No,Users 1-1,text,false,not hush 3,10,5,1,2,http://a/?DB_PASS=hush%203,9,0,1
                """);

        assertThat(shown(summary)).contains("not ****", "In\uFFFD[2J").doesNotContain("hush", "\u001b", "\\u001");
        assertThat(summary.labels()).anySatisfy(row -> {
            assertThat(row.name()).isEqualTo("/a?token=****&passengers=2");
            assertThat(row.outcomes().count()).isEqualTo(2);
        });
    }

    @Test
    void aSecretThatASavedRequestNamesIsNotShown() throws IOException {
        Summary summary = JtlFilesTest.judge(folder, """
                <testResults version="1.2">
                <httpSample t="10" ts="1800000000000" s="false" lb="Orders" rc="401" rm="No">
                  <assertionResult><failureMessage>got hush-1, hush-2, hush-3, hush-4.</failureMessage></assertionResult>
                  <requestHeader class="java.lang.String">Accept: */*
                Authorization: Bearer hush-1
                </requestHeader>
                  <cookies class="java.lang.String">sid=hush-2</cookies>
                  <queryString class="java.lang.String">password=hush-3</queryString>
                  <java.net.URL>http://a/?secretKey=hush-4</java.net.URL>
                </httpSample>
                </testResults>
                """);

        assertThat(shown(summary)).contains("got ****, ****, ****, ****.").doesNotContain("hush");
    }

    private static String shown(Summary summary) throws IOException {
        return ConsoleReport.render(summary) + SummaryJson.render(summary);
    }
}
