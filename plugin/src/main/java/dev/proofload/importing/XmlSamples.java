package dev.proofload.importing;

import dev.proofload.results.Role;
import dev.proofload.settings.BadInputException;
import io.github.xstream.mxparser.MXParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/**
 * Streams the samples of a JMeter XML file into an {@link IntervalBuilder}. It uses the parser that JMeter does, because response
 * data in such files holds characters that XML forbids.
 */
final class XmlSamples {
    private static final int DEEPEST = 100;
    private static final int LONGEST_REQUEST = 1 << 16;
    private static final String URL = "java.net.URL";
    private static final Set<String> REQUEST = Set.of("requestHeader", "cookies", "queryString", "samplerData", URL);
    private static final Set<String> REPLY = Set.of("responseHeader", "responseData");
    private static final Set<String> FIELDS = Set.of(
            "elapsedTime",
            "startTime",
            "label",
            "responseCode",
            "responseMessage",
            "threadName",
            "success",
            "bytes",
            "sentBytes",
            "allThreads",
            "sampleCount",
            "errorCount");

    private final XmlPullParser xml = new MXParser();

    private record Node(Sample sample, List<Node> children) {}

    private XmlSamples() {}

    static void read(ResultText text, IntervalBuilder intervalBuilder) {
        XmlSamples samples = new XmlSamples();
        XmlPullParser xml = samples.xml;
        try {
            xml.setInput(text);
            for (int event = xml.next(); event != XmlPullParser.END_DOCUMENT; event = xml.next()) {
                if (event == XmlPullParser.START_TAG && xml.getDepth() == 2) {
                    count(samples.sample(), intervalBuilder);
                }
            }
        } catch (XmlPullParserException | IOException | NumberFormatException e) {
            text.markCut("it cannot be read beyond line " + xml.getLineNumber());
        }
    }

    /** A transaction's direct children are samplers; a sampler's are sub-results, which do not count. */
    private static void count(Node node, IntervalBuilder intervalBuilder) {
        if (node.sample().role() == Role.TRANSACTION) {
            node.children().forEach(child -> count(child, intervalBuilder));
        }
        intervalBuilder.add(node.sample());
    }

    private Node sample() throws IOException, XmlPullParserException {
        Sample sample = new Sample();
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            set(sample, xml.getAttributeName(index), xml.getAttributeValue(index));
        }
        Node node = new Node(sample, new ArrayList<>());
        int depth = xml.getDepth();
        String parent = "";
        for (int event = xml.next(); xml.getDepth() > depth || event != XmlPullParser.END_TAG; event = xml.next()) {
            if (xml.getDepth() > DEEPEST) {
                throw new BadInputException(
                        "samples are nested more than " + DEEPEST + " deep at line " + xml.getLineNumber() + ".");
            }
            if (event != XmlPullParser.START_TAG) {
                continue;
            }
            String name = xml.getName();
            boolean direct = xml.getDepth() == depth + 1;
            parent = direct ? name : parent;
            if (direct ? isSample() : parent.equals("subResults")) {
                node.children().add(sample());
            } else if (name.equals("failureMessage") && sample.failureMessage.isEmpty()) {
                sample.failureMessage = xml.nextText();
            } else if (direct && (sample.success ? name.equals(URL) : REQUEST.contains(name))) {
                String part = (name.equals("cookies") ? "Cookie: " : "") + xml.nextText();
                sample.request = StringUtils.left(sample.request + part + "\n", LONGEST_REQUEST);
            } else if (direct && !sample.success && REPLY.contains(name)) {
                sample.reply = StringUtils.left(sample.reply + xml.nextText() + "\n", LONGEST_REQUEST);
            } else if (direct && FIELDS.contains(name)) {
                set(sample, name, xml.nextText());
            }
        }
        sample.settleCounts();
        return node;
    }

    private boolean isSample() {
        return xml.getAttributeValue(null, "t") != null
                || xml.getAttributeValue(null, "lb") != null
                || (xml.getName().contains(".") && xml.getName().contains("Result"));
    }

    /** A result class that JMeter has no converter for is saved under its own name, with its fields as elements. */
    private static void set(Sample sample, String name, String value) {
        switch (name) {
            case "t", "elapsedTime" -> sample.elapsed = Cells.whole(value);
            case "ts", "startTime" -> sample.startMillis = Cells.whole(value);
            case "lb", "label" -> sample.label = value;
            case "rc", "responseCode" -> sample.code = value;
            case "rm", "responseMessage" -> sample.message = value;
            case "tn", "threadName" -> sample.thread = value;
            case "s", "success" -> sample.success = Cells.truth(value);
            case "by", "bytes" -> sample.receivedBytes = Cells.wholeOr(value, 0);
            case "sby", "sentBytes" -> sample.sentBytes = Cells.wholeOr(value, 0);
            case "it" -> sample.idle = Cells.wholeOr(value, Sample.UNKNOWN);
            case "na", "allThreads" -> sample.users = Cells.wholeOr(value, Sample.UNKNOWN);
            case "sc", "sampleCount" -> sample.count = Cells.count(value, 1);
            case "ec", "errorCount" -> sample.errors = Cells.count(value, Sample.UNKNOWN);
            default -> {}
        }
    }
}
