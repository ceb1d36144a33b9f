package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.StartValues;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;

/** Checks a sampler against its schema before any load, as far as its variables allow. For the engine's thread. */
final class Preflight {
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
                .map(schema -> Remembered.at(
                        sampler, CallFields.METHOD, () -> schema.method(FieldValues.text(sampler, CallFields.METHOD))));
    }

    static void request(Run run, TestElement sampler, Rpc rpc) {
        check(sampler, CallFields.REQUEST, text -> Requests.Constants.of(run).add(rpc, text), rpc::checkRequestNames);
    }

    static void expectation(TestElement sampler, Rpc rpc) {
        if (StartValues.areKnown(sampler, CallFields.EXPECT_STATUS)) {
            Set<Status.Code> statuses = FieldValues.read(sampler, CallFields.EXPECT_STATUS);
            check(sampler, CallFields.EXPECT, text -> Expectation.of(rpc, statuses, text), template -> {
                if (statuses.contains(Status.Code.OK)) {
                    rpc.checkResponseNames(template);
                }
            });
        }
    }

    private static void check(
            TestElement sampler, Field<String> field, Consumer<String> whole, Consumer<String> names) {
        String text =
                StartValues.areKnown(sampler, field) ? FieldValues.text(sampler, field) : template(sampler, field);
        try {
            (text.contains("${") ? names : whole).accept(text);
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(sampler, field));
        }
    }

    private static String template(TestElement sampler, Field<String> field) {
        return ((CompoundVariable) sampler.getProperty(field.key()).getObjectValue()).getRawParameters();
    }
}
