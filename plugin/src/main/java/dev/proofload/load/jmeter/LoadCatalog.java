package dev.proofload.load.jmeter;

import dev.proofload.http.HttpFields;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.CommonParameters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.jmeter.threads.AbstractThreadGroup;

/** The elements that shape the load, and the HTTP request. */
public final class LoadCatalog implements ElementCatalog {
    private static final ShortForm LOAD = new ShortForm() {
        @Override
        public Map<String, String> strictDefaults() {
            return Map.of(LoadFields.ON_ERROR.key(), AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP);
        }

        @Override
        public void storeStrictly(Map<String, String> texts, Predicate<String> declared) {
            if (texts.containsKey(CommonParameters.SHAPE.key()) || !declared.test(CommonParameters.SHAPE.parameter())) {
                LoadFields.settleShape(texts);
            }
        }
    };
    private static final ShortForm REQUEST = new ShortForm() {
        @Override
        public Optional<String> impliedConfig() {
            return Optional.of("http");
        }
    };

    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                                "load",
                                ElementKind.THREADS,
                                ProofloadThreadGroup.class,
                                ProofloadThreadGroup::new,
                                LoadFields.FORM)
                        .withShortForm(LOAD),
                ElementType.of(
                        "journey-mix", ElementKind.CONTROLLER, JourneyMix.class, JourneyMix::new, JourneyMix.FORM),
                ElementType.of(
                                "http-request",
                                ElementKind.SAMPLER,
                                HttpRequestSampler.class,
                                HttpRequestSampler::new,
                                HttpFields.FORM)
                        .withShortForm(REQUEST));
    }
}
