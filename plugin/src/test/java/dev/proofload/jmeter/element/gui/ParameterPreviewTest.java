package dev.proofload.jmeter.element.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Engine;
import java.util.Map;
import org.apache.jmeter.util.JMeterUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterPreviewTest {
    private static final Map<String, String> GIVEN =
            Map.of("shopUsers", "50", "shopPassword", "x1", "shopUrl", "http://ann:hush-4711@shop.test/");
    private static final Map<String, String> ENVIRONMENT =
            Map.of("PROOFLOAD_SHOP_USERS", "7", "PROOFLOAD_SHOP_LOOPS", "3", "PROOFLOAD_SHOP_RATE", "");
    private static final Map<String, String> VARIABLES =
            Map.of("users", "${__P(shopUsers,10)}", "fixed", "4", "token", "${__P(shopLoops,)}", "self", "${self}");

    @BeforeAll
    static void give() {
        Engine.boot();
        GIVEN.forEach(JMeterUtils::setProperty);
    }

    @AfterAll
    static void forget() {
        GIVEN.keySet().forEach(JMeterUtils.getJMeterProperties()::remove);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            field    | ${__P(shopUsers,10)}                   | = 50 (given)
            field    | ${__P(shopLoops,1)}                    | = 3 (PROOFLOAD_SHOP_LOOPS)
            field    | ${__P(shopRate,1\\,2)}                 | = 1,2 (default)
            field    | ${__P(shopRate,)}                      | = blank (default)
            field    | ${__P(shopRate)}                       | = ${__P(shopRate)} (shopRate is not given)
            field    | /a/${users}/${__P(shopRate,2)}         | = /a/50/2 (given, default)
            field    | Basic ${__P(shopPassword,)}            | = **** (given)
            password | ${__P(shopUsers,)}                     | = **** (given)
            field    | ${token}                               | = **** (PROOFLOAD_SHOP_LOOPS)
            field    | ${__P(shopUrl,)}                       | = http://ann:****@shop.test/ (given)
            field    | ${fixed} ${self} ${unknown} and a text | ''
            """)
    void aFieldSaysWhatItStandsForAndWhy(String key, String text, String expected) {
        assertThat(new ParameterPreview(text, VARIABLES, ENVIRONMENT).describe(key))
                .isEqualTo(expected);
    }
}
