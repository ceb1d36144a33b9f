package dev.proofload.report;

import dev.proofload.results.Numbers;
import dev.proofload.results.sections.Block.Bar;
import dev.proofload.results.sections.Block.Lanes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Places a small timeline's bars on one axis, which starts at the first of them. Each bar has a line of its own. */
final class LanesLayout {
    private static final int TEXT_WIDTH = 32;
    private static final int TICKS = 4;

    private final Lanes lanes;
    private final double origin;
    private final double length;

    LanesLayout(Lanes lanes) {
        this.lanes = lanes;
        DoubleSummaryStatistics times = lanes.bars().stream()
                .flatMapToDouble(bar -> DoubleStream.of(bar.fromMillis(), bar.toMillis()))
                .filter(Double::isFinite)
                .summaryStatistics();
        origin = times.getCount() == 0 ? 0 : Math.floor(times.getMin());
        length = times.getMax() > origin ? times.getMax() - origin : 1;
    }

    String text() {
        int widest =
                lanes.bars().stream().mapToInt(bar -> bar.lane().length()).max().orElse(0);
        StringBuilder out = new StringBuilder();
        for (Bar bar : inOrder()) {
            int from = (int) (share(bar.fromMillis()) * (TEXT_WIDTH - 1));
            int to = Math.max(from, (int) (share(bar.toMillis()) * (TEXT_WIDTH - 1)));
            String line = " ".repeat(from) + "=".repeat(to - from) + (Double.isFinite(bar.toMillis()) ? "=" : ">");
            out.append(StringUtils.rightPad(bar.lane(), widest) + " |" + StringUtils.rightPad(line, TEXT_WIDTH) + "| "
                    + bar.text() + " (" + times(bar) + ")\n");
        }
        return out.toString();
    }

    Map<String, Object> model() {
        List<Map<String, Object>> rows = new ArrayList<>();
        String lane = null;
        for (Bar bar : inOrder()) {
            double from = share(bar.fromMillis());
            rows.add(Map.of(
                    "lane",
                    bar.lane().equals(lane) ? "" : bar.lane(),
                    "left",
                    100 * from,
                    "width",
                    100 * Math.max(0, share(bar.toMillis()) - from),
                    "open",
                    !Double.isFinite(bar.toMillis()),
                    "tone",
                    bar.tone().name().toLowerCase(Locale.ROOT),
                    "text",
                    bar.text(),
                    "times",
                    times(bar)));
            lane = bar.lane();
        }
        List<String> ticks = IntStream.rangeClosed(0, TICKS)
                .mapToObj(tick -> Numbers.format(length * tick / TICKS) + (tick == TICKS ? " ms" : ""))
                .toList();
        return Map.of("kind", "lanes", "title", lanes.title(), "bars", rows, "ticks", ticks);
    }

    /** Lanes as they were first named, and each lane's bars by time. */
    private List<Bar> inOrder() {
        List<String> names = lanes.bars().stream().map(Bar::lane).distinct().toList();
        return lanes.bars().stream()
                .sorted(Comparator.comparingInt((Bar bar) -> names.indexOf(bar.lane()))
                        .thenComparingDouble(Bar::fromMillis))
                .toList();
    }

    private double share(double millis) {
        return Double.isFinite(millis) ? (millis - origin) / length : 1;
    }

    private String times(Bar bar) {
        String from = Numbers.format(bar.fromMillis() - origin);
        return Double.isFinite(bar.toMillis())
                ? from + " to " + Numbers.format(bar.toMillis() - origin) + " ms"
                : "from " + from + " ms";
    }
}
