package dev.proofload.http.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.net.ClientFields;
import dev.proofload.net.client.Connector;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.jspecify.annotations.Nullable;

/**
 * The connector that the connection fields of some elements come to. A field that holds only text and parameters is read
 * once, and any other for each sample. For one thread.
 */
final class ConnectorChoice {
    private final Connectors connectors;
    private final List<TestElement> nearestFirst;
    private final List<ConfigTestElement> stock;
    private final List<Field<?>> varying;

    private Map<String, String> varyingTexts = Map.of();
    private @Nullable StockDefaults stockValues;
    private @Nullable Connector connector;

    /** @param stock JMeter's HTTP Request Defaults, which win */
    ConnectorChoice(Connectors connectors, List<TestElement> nearestFirst, List<ConfigTestElement> stock) {
        this.connectors = connectors;
        this.nearestFirst = nearestFirst;
        this.stock = stock;
        varying = ClientFields.ALL.stream().filter(this::varies).toList();
    }

    Connector get() {
        Map<String, String> texts = varying.isEmpty() ? Map.of() : new HashMap<>();
        for (int at = 0; at < varying.size(); at++) {
            texts.put(varying.get(at).key(), text(varying.get(at)));
        }
        StockDefaults values = stock.isEmpty() ? null : StockDefaults.read(stock);
        if (connector == null || !texts.equals(varyingTexts) || !Objects.equals(values, stockValues)) {
            Connector general = connectors.forFields(Settings.of(
                    field -> Objects.requireNonNullElseGet(texts.get(field.key()), () -> text(field)), this::place));
            connector = values == null ? general : connectors.with(values.over(general.settings()));
            varyingTexts = texts;
            stockValues = values;
        }
        return connector;
    }

    /** The nearest that is not the default. Where no element has the field, it follows its parameter. */
    private String text(Field<?> field) {
        String text = null;
        for (TestElement element : nearestFirst) {
            if (element.getPropertyOrNull(field.key()) != null) {
                text = FieldValues.text(element, field);
                if (!text.equals(field.defaultText())) {
                    return text;
                }
            }
        }
        return text == null ? FieldValues.text(nearestFirst.get(0), field) : text;
    }

    private String place(Field<?> field) {
        return nearestFirst.stream()
                .filter(element -> element.getPropertyOrNull(field.key()) != null)
                .findFirst()
                .map(element -> FieldValues.place(element, field))
                .orElse("The parameter " + field.parameter());
    }

    private boolean varies(Field<?> field) {
        for (TestElement element : nearestFirst) {
            JMeterProperty property = element.getPropertyOrNull(field.key());
            String typed = property == null ? "" : StartValues.raw(property);
            if (Expressions.occurIn(typed)
                    && Expressions.occurIn(Expressions.PARAMETER.matcher(typed).replaceAll("$3"))) {
                return true;
            }
        }
        return false;
    }
}
