package dev.proofload.jmeter;

import com.thoughtworks.xstream.XStream;
import java.util.Properties;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.util.HTTPResultConverter;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.save.converters.SampleResultConverter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Has JMeter save our results in an XML result file as it saves its own. Its writer knows results by their exact class,
 * and for any other dumps the fields and breaks off, which leaves a file that is not XML. Safe for any thread.
 */
public final class XmlResults {
    private static volatile @Nullable Properties tagsByClass;

    private XmlResults() {}

    /** Call before users start. JMeter offers no way to add a converter, so this reads its fields. */
    static synchronized void register() {
        if (tagsByClass != null) {
            return;
        }
        try {
            XStream writer = (XStream) FieldUtils.readDeclaredStaticField(SaveService.class, "JTLSAVER", true);
            tagsByClass = (Properties) FieldUtils.readDeclaredStaticField(SaveService.class, "classToAlias", true);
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
        } catch (IllegalAccessException | IllegalArgumentException e) {
            LoggerFactory.getLogger(XmlResults.class)
                    .warn("Save results as CSV: this JMeter cannot save ours as XML", e);
        }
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
