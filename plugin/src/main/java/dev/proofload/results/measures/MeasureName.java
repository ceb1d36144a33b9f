package dev.proofload.results.measures;

import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** A measure's name with its tags, which is written {@code resources.threads;target=shop:8080}. */
public record MeasureName(String base, SortedMap<String, String> tags) {
    /** A semicolon in the value becomes a comma. */
    public static String tagged(String name, String tag, String value) {
        return name + ";" + tag + "=" + value.replace(';', ',');
    }

    public static MeasureName parse(String name) {
        SortedMap<String, String> tags = new TreeMap<>();
        for (String tag : StringUtils.split(StringUtils.substringAfter(name, ";"), ';')) {
            tags.put(StringUtils.substringBefore(tag, "="), StringUtils.substringAfter(tag, "="));
        }
        return new MeasureName(StringUtils.substringBefore(name, ";"), tags);
    }

    /** The word before the first dot, by which a section claims the measure. */
    public String firstWord() {
        return StringUtils.substringBefore(StringUtils.removeStart(base, Measures.INTERNAL), ".");
    }

    public String tag(String name) {
        return tags.getOrDefault(name, "");
    }
}
