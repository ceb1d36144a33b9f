package dev.proofload.jmeter.samples;

import com.thoughtworks.xstream.XStream;
import dev.proofload.jmeter.internals.PrivateField;
import java.util.Properties;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.util.HTTPResultConverter;
import org.apache.jmeter.save.converters.SampleResultConverter;
import org.jspecify.annotations.Nullable;

/**
 * Has JMeter save our results in an XML result file as it saves its own. Its writer knows results by their exact class,
 * and for any other dumps the fields and breaks off, which leaves a file that is not XML. Safe for any thread.
 */
public final class XmlResults {
    private static volatile @Nullable Properties tagsByClass;

    private XmlResults() {}

    /** Call before users start. JMeter offers no way to add a converter, so this reads its fields. */
    public static synchronized void register() {
        if (tagsByClass != null) {
            return;
        }
        XStream writer = PrivateField.RESULT_WRITER.read(null, XStream.class).orElse(null);
        if (writer == null) {
            return;
        }
        tagsByClass = PrivateField.RESULT_TAGS.read(null, Properties.class).orElse(null);
        writer.registerConverter(new SampleResultConverter(writer.getMapper()) {
            @Override
            @SuppressWarnings("rawtypes") // As XStream declares it.
            public boolean canConvert(Class type) {
                return PreciseResult.class.isAssignableFrom(type);
            }
        });
        writer.registerConverter(new HTTPResultConverter(writer.getMapper()) {
            @Override
            @SuppressWarnings("rawtypes") // As XStream declares it.
            public boolean canConvert(Class type) {
                return Precise.class.isAssignableFrom(type) && HTTPSampleResult.class.isAssignableFrom(type);
            }
        });
    }

    /** For a result that has come to a controller from an engine, and so was never constructed here. */
    public static void arrived(Class<?> type) {
        register();
        tag(type);
    }

    /** Results of this class are saved under one of JMeter's own tags, which any JMeter can read. */
    public static void tag(Class<?> type) {
        Properties tags = tagsByClass;
        if (tags != null && !tags.containsKey(type.getName())) {
            tags.setProperty(type.getName(), HTTPSampleResult.class.isAssignableFrom(type) ? "httpSample" : "sample");
        }
    }
}
