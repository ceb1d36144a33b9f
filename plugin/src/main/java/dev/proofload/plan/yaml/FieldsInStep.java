package dev.proofload.plan.yaml;

import com.google.common.collect.Maps;
import dev.proofload.settings.Field;
import dev.proofload.settings.yaml.YamlValue;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields of a block that may stand in a step as if they were its own, as {@code abortCodes} does. */
final class FieldsInStep {
    private FieldsInStep() {}

    static Set<String> keys() {
        return blocks().flatMap(block -> keysOf(block).stream()).collect(Collectors.toSet());
    }

    /** The step's entries, with such fields put under their block's key. */
    static Map<String, YamlValue> gathered(Map<String, YamlValue> step) {
        Map<String, YamlValue> gathered = new LinkedHashMap<>();
        step.forEach((key, value) -> blocks().filter(block -> keysOf(block).contains(key))
                .findFirst()
                .ifPresentOrElse(
                        block -> {
                            if (step.containsKey(block.key())) {
                                throw value.keyError(
                                        "give " + key + " under \"" + block.key() + "\", which this step has.");
                            }
                            gathered.putIfAbsent(
                                    block.key(),
                                    YamlValue.map(new LinkedHashMap<>(Maps.filterKeys(step, keysOf(block)::contains)))
                                            .placedAs(value));
                        },
                        () -> gathered.put(key, value)));
        return gathered;
    }

    /** The reverse, for a block that has nothing but fields, none of which the step has itself. */
    static Map<String, YamlValue> spread(Map<String, YamlValue> blocks, Set<String> ownKeys) {
        Map<String, YamlValue> spread = new LinkedHashMap<>();
        blocks.forEach((key, value) -> {
            boolean fits = value.isMap()
                    && !value.entries().isEmpty()
                    && Collections.disjoint(value.entries().keySet(), ownKeys)
                    && blocks().anyMatch(block -> block.key().equals(key)
                            && keysOf(block).containsAll(value.entries().keySet()));
            spread.putAll(fits ? value.entries() : Map.of(key, value));
        });
        return spread;
    }

    private static Stream<StepKey> blocks() {
        return StepKey.all().stream().filter(key -> key.type().shortForm().standsInStep());
    }

    private static List<String> keysOf(StepKey block) {
        return block.type().form().fields().stream().map(Field::key).toList();
    }
}
