package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.checks.EscapedJson;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.JsonTemplate;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jmeter.testelement.TestElement;

/** Checks a sampler against its schema before any load, as far as its variables allow. For the engine's thread. */
final class Preflight {
    /** Such as {id}, in a variable that an element fills in before each sample. */
    private static final Pattern TO_BE_FILLED = Pattern.compile("(?<!\\$)\\{([A-Za-z_]\\w*)}");

    private Preflight() {}

    /** Empty too for a sampler in a Test Fragment, whose connection is wherever the fragment is used. */
    static Optional<GrpcConnection> connectionOf(TestElement sampler) {
        List<GrpcConnection> nearest = RunningPlan.current().nearestTo(sampler, GrpcConnection.class);
        if (nearest.size() > 1) {
            throw new BadInputException('"' + sampler.getName() + "\" is equally near to \""
                    + nearest.get(0).getName() + "\" and \"" + nearest.get(1).getName()
                    + "\". Put each gRPC Connection with its samplers under a controller.");
        }
        return nearest.stream().findFirst();
    }

    static Optional<Rpc> method(Run run, TestElement sampler) {
        Duration timeout = StartValues.areKnown(sampler, CallFields.TIMEOUT)
                ? FieldValues.read(sampler, CallFields.TIMEOUT)
                : CallFields.TIMEOUT.parse(CallFields.TIMEOUT.defaultText());
        return connectionOf(sampler)
                .flatMap(connection -> connection.schemaAtStart(run, timeout))
                .filter(schema -> StartValues.areKnown(sampler, CallFields.METHOD))
                .map(schema -> FieldValues.at(
                        sampler, CallFields.METHOD, () -> schema.method(FieldValues.text(sampler, CallFields.METHOD))));
    }

    static void request(Run run, FormElement sampler, Rpc rpc) {
        check(
                sampler,
                CallFields.REQUEST,
                CallFields.ESCAPED_REQUEST,
                text -> Requests.Constants.of(run).add(rpc, text),
                rpc::checkRequestNames);
    }

    static void expectation(FormElement sampler, Rpc rpc) {
        if (StartValues.areKnown(sampler, CallFields.EXPECT_STATUS)) {
            Set<Status.Code> statuses = FieldValues.read(sampler, CallFields.EXPECT_STATUS);
            check(
                    sampler,
                    CallFields.EXPECT,
                    CallFields.ESCAPED_EXPECT,
                    text -> Expectation.of(rpc, statuses, text),
                    template -> {
                        if (statuses.contains(Status.Code.OK)) {
                            rpc.checkResponseNames(template);
                        }
                    });
        }
    }

    private static void check(
            FormElement sampler,
            Field<String> field,
            EscapedJson escaped,
            Consumer<String> whole,
            Consumer<String> names) {
        Optional<JsonTemplate> template = escaped.template(sampler, FieldValues.of(sampler));
        String text = StartValues.areKnown(sampler, field)
                ? template.map(json -> FieldValues.at(sampler, field, () -> json.fill(new ElementVariables(sampler))))
                        .orElseGet(() -> FieldValues.text(sampler, field))
                : StartValues.raw(sampler.getProperty(field.key()));
        if (FieldValues.varies(sampler, field)) {
            text = TO_BE_FILLED
                    .matcher(text)
                    .replaceAll(found -> Matcher.quoteReplacement(Expressions.variable(found.group(1))));
        }
        try {
            (Expressions.occurIn(text) ? names : whole).accept(text);
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(sampler, field));
        }
    }
}
