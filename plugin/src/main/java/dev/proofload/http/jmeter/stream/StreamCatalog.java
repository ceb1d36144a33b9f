package dev.proofload.http.jmeter.stream;

import dev.proofload.http.HttpFields;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.Form;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The steps for WebSockets and server-sent events. */
public final class StreamCatalog implements ElementCatalog {
    private static final ShortForm OVER_HTTP = new ShortForm() {
        @Override
        public Optional<String> impliedConfig() {
            return Optional.of("http");
        }
    };

    @Override
    public List<ElementType> types() {
        return List.of(
                step("websocket-connect", WebSocketConnect.class, WebSocketConnect::new, WebSocketConnect.FORM)
                        .withMainField(WebSocketConnect.URL)
                        .withShortForm(OVER_HTTP),
                step("websocket-send", WebSocketSend.class, WebSocketSend::new, WebSocketSend.FORM)
                        .withMainField(WebSocketSend.TEXT),
                step("websocket-await", WebSocketAwait.class, WebSocketAwait::new, WebSocketAwait.FORM),
                step("websocket-close", WebSocketClose.class, WebSocketClose::new, WebSocketClose.FORM),
                step("sse", EventStream.class, EventStream::new, EventStream.FORM)
                        .withMainField(HttpFields.ADDRESS)
                        .withShortForm(OVER_HTTP));
    }

    private static <T extends FormSampler> ElementType step(
            String name, Class<T> type, Supplier<T> constructor, Form form) {
        return ElementType.of(name, ElementKind.SAMPLER, type, constructor, form);
    }
}
