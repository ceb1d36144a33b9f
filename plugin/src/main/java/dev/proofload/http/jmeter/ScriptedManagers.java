package dev.proofload.http.jmeter;

import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.jspecify.annotations.Nullable;

/** The managers as a pre-processor's script asks a sampler for them, the way that it would ask JMeter's own. For one thread. */
final class ScriptedManagers {
    private final List<ConfigTestElement> offered = new ArrayList<>(0);
    private @Nullable HeaderManager headers;

    /** JMeter is about to offer the config elements for the next sample. */
    void clear() {
        offered.clear();
        headers = null;
    }

    void offer(ConfigTestElement config) {
        offered.add(config);
    }

    ConfigsInScope sorted() {
        return ConfigsInScope.of(offered, false);
    }

    /** The one in scope, or a merged copy of several that lasts for this sample. */
    @Nullable
    HeaderManager headers() {
        if (headers == null) {
            for (ConfigTestElement config : offered) {
                if (config instanceof HeaderManager found) {
                    headers = headers == null ? found : headers.merge(found);
                }
            }
        }
        return headers;
    }

    void addHeaders(HeaderManager more) {
        HeaderManager known = headers();
        headers = known == null ? more : known.merge(more);
    }

    /** The scope, with the Header Manager that a script has had in place of the others. */
    List<ConfigTestElement> over(List<ConfigTestElement> scope) {
        if (headers == null) {
            return scope;
        }
        List<ConfigTestElement> changed = new ArrayList<>(scope);
        changed.removeIf(HeaderManager.class::isInstance);
        changed.add(0, headers);
        return changed;
    }
}
