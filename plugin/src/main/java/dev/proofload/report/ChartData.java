package dev.proofload.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.results.sections.Block.Chart;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The data of a page's charts, as one piece of JSON. Charts over the same x axis store it once. */
final class ChartData {
    private final ObjectNode root = SummaryJson.MAPPER.createObjectNode();
    private final ArrayNode charts = root.putArray("charts");
    private final ArrayNode axes = root.putArray("axes");
    private final Map<List<?>, Integer> knownAxes = new HashMap<>();
    private final IdentityHashMap<Chart, Integer> knownCharts = new IdentityHashMap<>();

    ChartData(List<ReportPage.Band> marks) {
        root.set("marks", SummaryJson.MAPPER.valueToTree(marks));
    }

    /** The chart's place in the data. */
    int add(Chart chart) {
        return knownCharts.computeIfAbsent(chart, this::append);
    }

    /** Safe within a script element, which nothing in it can close. */
    String json() {
        return root.toString().replace("<", "\\u003c");
    }

    private int append(Chart chart) {
        ObjectNode node = charts.addObject().put("title", chart.title()).put("unit", chart.yAxis());
        node.put("axis", knownAxes.computeIfAbsent(List.of(chart.xAxis(), chart.x(), chart.xNames()), absent -> {
            ObjectNode axis = axes.addObject().put("name", chart.xAxis());
            numbers(axis.putArray("x"), chart.xAxis().equals(Chart.TIME) ? middles(chart.x()) : chart.x());
            chart.xNames().forEach(axis.putArray("names")::add);
            return axes.size() - 1;
        }));
        ArrayNode series = node.putArray("series");
        chart.series()
                .forEach(line ->
                        numbers(series.addObject().put("name", line.name()).putArray("y"), line.y()));
        if (!chart.marks().isEmpty()) {
            node.set("marks", SummaryJson.MAPPER.valueToTree(chart.marks()));
        }
        if (!chart.bounds().isEmpty()) {
            node.set("bounds", SummaryJson.MAPPER.valueToTree(chart.bounds()));
        }
        return charts.size() - 1;
    }

    /** A bucket that was drawn at its start would show errors before the fault that caused them. */
    private static List<Double> middles(List<Double> starts) {
        double[] gaps = IntStream.range(1, starts.size())
                .mapToDouble(at -> starts.get(at) - starts.get(at - 1))
                .toArray();
        double usual =
                Arrays.stream(gaps).sorted().skip(gaps.length / 2).findFirst().orElse(0);
        return IntStream.range(0, starts.size())
                .mapToObj(at -> starts.get(at) + Math.min(usual, at < gaps.length ? gaps[at] : usual) / 2)
                .toList();
    }

    /** Four digits, and all of the whole part, are more than a chart can show. */
    private static void numbers(ArrayNode array, List<Double> values) {
        for (double value : values) {
            double scale = Math.pow(10, Math.max(0, Math.min(9, 3 - Math.floor(Math.log10(Math.abs(value))))));
            double rounded = Math.rint(value * scale) / scale;
            if (!Double.isFinite(rounded)) {
                array.addNull();
            } else if (rounded == Math.rint(rounded)) {
                array.add((long) rounded);
            } else {
                array.add(rounded);
            }
        }
    }
}
