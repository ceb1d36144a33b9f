package dev.proofload.services.store;

import dev.proofload.services.Options;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import dev.proofload.store.CreateRequest;
import dev.proofload.store.CreateResponse;
import dev.proofload.store.DatabaseServiceGrpc;
import dev.proofload.store.DeleteRequest;
import dev.proofload.store.Entry;
import dev.proofload.store.Outcome;
import dev.proofload.store.PrepareRequest;
import dev.proofload.store.PrepareResponse;
import dev.proofload.store.ReadAllRequest;
import dev.proofload.store.ReadAllResponse;
import dev.proofload.store.ReadRequest;
import dev.proofload.store.ReadResponse;
import dev.proofload.store.TransactionRequest;
import dev.proofload.store.UpdateRequest;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** A {@link Store} over gRPC, without reflection. Calls run on the network's threads, so none may block. */
public final class StoreService extends DatabaseServiceGrpc.DatabaseServiceImplBase {
    private final Store store;
    private final BooleanSupplier refusesCreate;

    /** {@code refusesCreate} is the planted fault, asked once for each Create. */
    public StoreService(Store store, BooleanSupplier refusesCreate) {
        this.store = store;
        this.refusesCreate = refusesCreate;
    }

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        WrongAnswers wrong = new WrongAnswers(options, web);
        new StoreService(new Store(options.number("capacity", 500_000)), wrong::isDue)
                .listen(options.number("port", 50051));
        web.listen(options.number("httpPort", 8087), 1);
    }

    /** Serves on loopback. */
    public Server listen(int port) throws IOException {
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                .directExecutor()
                .addService(this)
                .build()
                .start();
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> reply) {
        OptionalInt id = refusesCreate.getAsBoolean() ? OptionalInt.empty() : store.create(reading(request));
        answer(
                reply,
                CreateResponse.newBuilder()
                        .setSuccess(id.isPresent())
                        .setId(id.orElse(0))
                        .build());
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> reply) {
        answer(
                reply,
                store.read(request.getId())
                        .map(row -> ReadResponse.newBuilder()
                                .setSuccess(true)
                                .setEntry(entry(row))
                                .build())
                        .orElse(ReadResponse.getDefaultInstance()));
    }

    @Override
    public void update(UpdateRequest request, StreamObserver<Outcome> reply) {
        Store.Reading reading = new Store.Reading(request.getSensorId(), request.getTemperature());
        answer(reply, outcome(store.update(request.getId(), reading)));
    }

    @Override
    public void delete(DeleteRequest request, StreamObserver<Outcome> reply) {
        answer(reply, outcome(store.delete(request.getId())));
    }

    @Override
    public void readAll(ReadAllRequest request, StreamObserver<ReadAllResponse> reply) {
        ReadAllResponse.Builder all = ReadAllResponse.newBuilder();
        (request.getIncludePrepared() ? store.readAllAndPrepared() : store.readAll())
                .forEach(row -> all.addEntries(entry(row)));
        answer(reply, all.build());
    }

    @Override
    public void prepare(PrepareRequest request, StreamObserver<PrepareResponse> reply) {
        boolean prepared = request.getOperation().equals("CREATE")
                && store.prepare(request.getTransactionId(), reading(request.getCreateData()));
        answer(reply, PrepareResponse.newBuilder().setPrepared(prepared).build());
    }

    @Override
    public void commit(TransactionRequest request, StreamObserver<Outcome> reply) {
        answer(reply, outcome(store.commit(request.getTransactionId())));
    }

    @Override
    public void abort(TransactionRequest request, StreamObserver<Outcome> reply) {
        answer(reply, outcome(store.abort(request.getTransactionId())));
    }

    private static Store.Reading reading(CreateRequest request) {
        return new Store.Reading(request.getSensorId(), request.getTemperature());
    }

    private static Entry entry(Store.Row row) {
        return Entry.newBuilder()
                .setId(row.id())
                .setPrepared(row.id() == 0)
                .setSensorId(row.reading().sensorId())
                .setTemperature(row.reading().temperature())
                .build();
    }

    private static Outcome outcome(boolean success) {
        return Outcome.newBuilder().setSuccess(success).build();
    }

    private static <T> void answer(StreamObserver<T> reply, T message) {
        reply.onNext(message);
        reply.onCompleted();
    }
}
