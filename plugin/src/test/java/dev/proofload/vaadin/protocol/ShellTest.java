package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <meta name="_csrf" content="one">                                           | _csrf=one&
            <meta name="_csrf" content="two">                                           | _csrf=two&
            <meta name="_csrf" content="a&amp;b">                                       | _csrf=a%26b&
            <meta content='three' name='_csrf'><meta name=_csrf_parameter content=t>    | t=three&
            <!-- <meta name="_csrf" content="old"> --><meta name="_csrf" content="new"> | _csrf=new&
            <meta name="_csrf" content="">                                              | ``
            <title>No token</title>                                                     | ``
            """)
    void eachUserGetsItsOwnTokenFromASharedParse(String tags, String field) {
        Shell shell = Shell.of("<html><head><base href='./..'>" + tags + "</head><body></body></html>");

        assertThat(shell.csrfField()).isEqualTo(field);
        assertThat(shell.base()).isEqualTo("./..");
    }
}
