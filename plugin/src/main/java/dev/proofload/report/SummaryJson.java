package dev.proofload.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.results.Finding;
import dev.proofload.results.Printable;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Stats;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.verdict.ErrorCounts;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Writes {@code summary.json}, whose names are a contract: add to them, never rename them. */
public final class SummaryJson {
    static final ObjectMapper MAPPER = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(String.class, new Text())
                    .addKeySerializer(String.class, new Key())
                    .addSerializer(Double.class, new Measurement())
                    .addSerializer(double.class, new Measurement()));

    private SummaryJson() {}

    public static String render(Summary summary) throws IOException {
        ObjectNode root = MAPPER.createObjectNode()
                .put("format", RunFolder.FORMAT)
                .put("verdict", summary.verdict().toString())
                .put("exitStatus", summary.exitStatus());
        putFindings(root, summary.findings());
        ArrayNode limits = root.putArray("limits");
        for (LimitResult result : summary.limits()) {
            limits.addObject()
                    .put("limit", result.limit().text())
                    .putPOJO("measured", result.measured())
                    .put("verdict", result.verdict().toString());
        }
        root.putPOJO("targets", summary.outline().targets());
        root.putPOJO("seconds", summary.seconds());
        root.putPOJO("total", Stats.of(summary.total(), summary.seconds()));
        ObjectNode labels = root.putObject("labels");
        for (LabelRow label : summary.labels()) {
            ObjectNode figures = MAPPER.valueToTree(Stats.of(label.outcomes(), summary.seconds()));
            labels.set(label.name(), figures.put("role", label.role().toString()));
        }
        ObjectNode kinds = root.putObject("errorKinds");
        summary.total().failures().forEach((kind, failures) -> kinds.put(kind.toString(), failures.count()));
        root.put(
                "wrong",
                ErrorCounts.of(summary.aggregate().measured().tally())
                        .ofSamplers()
                        .only(Cause::wrong)
                        .count());
        summary.sections()
                .forEach(section -> root.putPOJO(
                        section.name(), section.figures().getOrDefault(SectionReport.ITEMS, section.figures())));
        root.putPOJO("run", summary.info());
        JsonNode written =
                summary.total().isSummarised() ? withoutNulls(MAPPER.readTree(MAPPER.writeValueAsString(root))) : root;
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(written) + "\n";
    }

    static void putFindings(ObjectNode root, List<Finding> findings) {
        ArrayNode array = root.putArray("findings");
        List<Finding> listed = new ArrayList<>(findings);
        for (int at = findings.size() - 1; at >= 0; at--) {
            Optional<Finding> wider = findings.get(at).underWiderCode();
            if (wider.isPresent() && !listed.contains(wider.get())) {
                listed.add(at + 1, wider.get());
            }
        }
        for (Finding finding : listed) {
            array.addObject()
                    .put("code", finding.code())
                    .put("message", finding.message())
                    .put("effect", effect(finding));
        }
    }

    /** The figures that another tool's summary does not give are left out. */
    private static JsonNode withoutNulls(JsonNode node) {
        for (Iterator<JsonNode> children = node.elements(); children.hasNext(); ) {
            if (withoutNulls(children.next()).isNull()) {
                children.remove();
            }
        }
        return node;
    }

    static String effect(Finding finding) {
        return switch (finding.effect()) {
            case BAD_INPUT -> "bad-input";
            case FAIL, FAIL_IF_TRUSTED -> "fail";
            case GENERATOR_LIMIT, INCONCLUSIVE -> "inconclusive";
            case NOTE -> "note";
        };
    }

    /** JSON would carry a control character to whatever prints the value. */
    private static final class Text extends JsonSerializer<String> {
        @Override
        public void serialize(String value, JsonGenerator out, SerializerProvider unused) throws IOException {
            out.writeString(Printable.of(value));
        }
    }

    private static final class Key extends JsonSerializer<String> {
        @Override
        public void serialize(String value, JsonGenerator out, SerializerProvider unused) throws IOException {
            out.writeFieldName(Printable.of(value));
        }
    }

    /** Six decimals are beyond any clock; what was not measured is null. */
    private static final class Measurement extends JsonSerializer<Double> {
        @Override
        public void serialize(Double value, JsonGenerator out, SerializerProvider unused) throws IOException {
            if (Double.isFinite(value)) {
                out.writeNumber(Math.rint(value * 1e6) / 1e6);
            } else {
                out.writeNull();
            }
        }
    }
}
