package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.checks.EscapedJson;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.JsonTemplate;
import io.grpc.Status;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of a call as one user's copy of a sampler has them. Ask for each once per sample, on that user's thread. */
final class Parts {
    record Sending(CallSettings settings, String shownMetadata) {}

    private final Function<Schema, Rpc> method;
    private final Function<Rpc, Requests> requests;
    private final Function<CallSettings, Sending> sending;
    private final Function<Rpc, Expectation> expectation;
    private final ElementChecks checks;
    private Requests.@Nullable Constants constants;

    Parts(FormElement sampler) {
        FieldCache cache = sampler.fields();
        checks = new ElementChecks(sampler);
        method = cache.derive((fields, schema) ->
                fields.parse(CallFields.METHOD, text -> schema.method(CallFields.METHOD.parse(text))));
        requests = json(
                sampler,
                CallFields.REQUEST,
                CallFields.ESCAPED_REQUEST,
                (fields, rpc) -> text -> constants().orEncode(rpc, text));
        sending = cache.derive((fields, common) -> {
            CallSettings settings =
                    common.withMore(fields.get(CallFields.METADATA)).withTimeout(fields.get(CallFields.TIMEOUT));
            UserSecrets.learnHeaders(MetadataText.print(settings.metadata(), false));
            return new Sending(settings, MetadataText.print(settings.metadata(), true));
        });
        expectation = json(sampler, CallFields.EXPECT, CallFields.ESCAPED_EXPECT, (fields, rpc) -> {
            Set<Status.Code> statuses = fields.get(CallFields.EXPECT_STATUS);
            return text -> Expectation.of(rpc, statuses, text);
        });
    }

    /** JSON with variables to escape is parsed for each sample, and any other only when its text has changed. */
    private static <T> Function<Rpc, T> json(
            FormElement sampler,
            Field<String> field,
            EscapedJson escaped,
            BiFunction<FieldCache, Rpc, Function<String, T>> parserOf) {
        ElementVariables variables = new ElementVariables(sampler);
        Function<Rpc, Supplier<T>> derived = sampler.fields().derive((fields, rpc) -> {
            Function<String, T> parser = parserOf.apply(fields, rpc);
            Optional<JsonTemplate> template = escaped.template(sampler, fields);
            if (template.isPresent()) {
                return () -> FieldValues.at(
                        sampler, field, () -> parser.apply(template.get().fill(variables)));
            }
            T parsed = fields.parse(field, parser);
            return () -> parsed;
        });
        return derived.andThen(Supplier::get);
    }

    Rpc method(Schema from) {
        return method.apply(from);
    }

    Requests requests(Rpc from) {
        return requests.apply(from);
    }

    Sending sending(CallSettings from) {
        return sending.apply(from);
    }

    Expectation expectation(Rpc from) {
        return expectation.apply(from);
    }

    ElementChecks checks() {
        return checks;
    }

    private Requests.Constants constants() {
        if (constants == null) {
            constants = Requests.Constants.of(CurrentRun.current());
        }
        return constants;
    }
}
