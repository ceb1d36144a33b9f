package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.schema.ProtoImports;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.FieldValues;
import java.util.List;
import java.util.Optional;

/** gRPC's elements. */
public final class GrpcCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                        "grpc",
                        ElementKind.CONFIG,
                        GrpcConnection.class,
                        GrpcConnection::new,
                        GrpcConnectionFields.FORM),
                ElementType.of("grpc-call", ElementKind.SAMPLER, GrpcCall.class, GrpcCall::new, CallFields.FORM)
                        .withMainField(CallFields.METHOD),
                ElementType.of(
                        "grpc-stream",
                        ElementKind.SAMPLER,
                        GrpcStreamStep.class,
                        GrpcStreamStep::new,
                        StreamFields.FORM));
    }

    @Override
    public Optional<FileFinder> fileFinder(String setting) {
        return setting.matches("(?i).*(schema|proto|importPath)")
                ? Optional.of((named, needed) -> new ProtoImports(FieldValues.encoding(), needed).findFrom(named))
                : Optional.empty();
    }
}
