package dev.proofload.services.platform;

import dev.proofload.services.store.Store;
import dev.proofload.store.CreateRequest;
import dev.proofload.store.DatabaseServiceGrpc;
import dev.proofload.store.PrepareRequest;
import dev.proofload.store.TransactionRequest;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import java.util.concurrent.TimeUnit;

/** A store on loopback, called over gRPC. Safe for any thread. */
final class StoreClient {
    private static final long DEADLINE_SECONDS = 30;

    private final DatabaseServiceGrpc.DatabaseServiceBlockingStub stub;

    StoreClient(int port) {
        stub = DatabaseServiceGrpc.newBlockingStub(
                Grpc.newChannelBuilderForAddress("127.0.0.1", port, InsecureChannelCredentials.create())
                        .directExecutor()
                        .build());
    }

    boolean create(Store.Reading reading) {
        return call().create(request(reading)).getSuccess();
    }

    boolean prepare(String transaction, Store.Reading reading) {
        return call().prepare(PrepareRequest.newBuilder()
                        .setTransactionId(transaction)
                        .setOperation("CREATE")
                        .setCreateData(request(reading))
                        .build())
                .getPrepared();
    }

    void decide(String transaction, boolean commit) {
        TransactionRequest request =
                TransactionRequest.newBuilder().setTransactionId(transaction).build();
        var unused = commit ? call().commit(request) : call().abort(request);
    }

    private DatabaseServiceGrpc.DatabaseServiceBlockingStub call() {
        return stub.withDeadlineAfter(DEADLINE_SECONDS, TimeUnit.SECONDS);
    }

    private static CreateRequest request(Store.Reading reading) {
        return CreateRequest.newBuilder()
                .setSensorId(reading.sensorId())
                .setTemperature(reading.temperature())
                .build();
    }
}
