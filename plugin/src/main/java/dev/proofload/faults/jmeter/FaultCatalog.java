package dev.proofload.faults.jmeter;

import dev.proofload.faults.FaultFields;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

public final class FaultCatalog implements ElementCatalog {
    static final String KEY = "faults";

    private static final ShortForm TOGETHER = new ShortForm() {
        @Override
        public boolean readsAnyParameter() {
            return true;
        }

        @Override
        public void store(Map<String, String> texts) {
            // A parameter may turn out to be blank, and the run then checks again.
            if (texts.values().stream().noneMatch(TextTemplate::isOnePlaceholder)) {
                FaultFields.checkTogether(field -> StringUtils.isNotBlank(texts.get(field.key())));
            }
        }
    };

    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(KEY, ElementKind.CONFIG, ScheduledFault.class, ScheduledFault::new, FaultFields.FORM)
                        .withShortForm(TOGETHER));
    }
}
