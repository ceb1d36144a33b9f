package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Write;
import dev.proofload.concurrent.Daemons;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.run.RunContext;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.Secrets;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.Entries;
import dev.proofload.stores.read.ParticipantFields;
import dev.proofload.stores.read.Query;
import dev.proofload.stores.read.Reader;
import dev.proofload.stores.read.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One participant being read: on a few threads of its own, within its cap, and counted. Safe for any thread. */
final class Source implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int TRIES_IN_SWEEP = 3;
    private static final int FAILURES_THAT_END_A_ROUND = 8;
    /** Beside the load, a participant spends at most a fifth of its time on listings. */
    private static final int REST_AFTER_LISTING = 4;

    private static final long SHORTEST_REST_MILLIS = 50;

    final String name;
    private final List<Query> queries;
    private final Reader reader;
    private final Template expect;
    private final boolean expectsKeptVariable;
    private final Template transaction;
    private final boolean complete;
    private final long timeoutMillis;
    private final Secrets secrets;
    private final RateCap besideLoad;
    private final RateCap inSweep;
    private final Meters meters;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Daemons.named("participant"));
    final UnknownTransactions unknownTransactions = new UnknownTransactions();
    private volatile Stores.Listing listing;
    private volatile long restUntil;

    /** Why it is read: the name that the reads are counted under, and how often one that fails is tried. */
    enum Purpose {
        TRIAL("trial", 2),
        LOAD("load", 1),
        SWEEP("sweep", TRIES_IN_SWEEP);

        private final String counter;
        private final int tries;

        Purpose(String counter, int tries) {
            this.counter = counter;
            this.tries = tries;
        }
    }

    private record Answer(Entries found, String failure, long started, long ended) {}

    Source(DeclaredParticipant declared, List<Query> queries, Reader reader, Participants.Rates rates, RunContext run) {
        this.queries = queries;
        this.reader = reader;
        secrets = run.secrets();
        meters = run.meters();
        name = secrets.mask(declared.name());
        expect = declared.get(ParticipantFields.EXPECT);
        expectsKeptVariable = !Write.PLACEHOLDERS.containsAll(expect.names());
        transaction = declared.get(ParticipantFields.TRANSACTION);
        complete = declared.get(ParticipantFields.COMPLETE);
        timeoutMillis = declared.get(ParticipantFields.TIMEOUT).toMillis();
        besideLoad = new RateCap(rates.besideLoad());
        inSweep = new RateCap(rates.inSweep());
        listing = new Stores.Listing(0, false, false, complete);
        count("sweep", 0);
    }

    Optional<Query> queryFor(Write write) {
        // An extractor that found nothing must not turn the check of a value into one of presence.
        if (expectsKeptVariable && write.outcome() == Outcome.ACKNOWLEDGED && !expect.canFill(write)) {
            return Optional.empty();
        }
        for (Query query : queries) {
            if (query.canTrace(write)) {
                return Optional.of(query);
            }
        }
        return Optional.empty();
    }

    int allowance() {
        long writes = (long) besideLoad.available() * queries.get(0).writesPerRead();
        return System.currentTimeMillis() < restUntil ? 0 : (int) Math.min(Integer.MAX_VALUE, writes);
    }

    Optional<Stores.Listing> listing() {
        return queries.get(0).mode() == Query.Mode.LISTING ? Optional.of(listing) : Optional.empty();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        reader.close();
    }

    /** This participant's share of a round. After several failures in a row it gives up, so that a dead one costs little. */
    final class Turn {
        private final Purpose purpose;
        private final Map<Query, Future<Answer>> listings = new HashMap<>();
        private final AtomicInteger failuresInARow = new AtomicInteger();
        private volatile String lastFailure = "";

        Turn(Purpose purpose) {
            this.purpose = purpose;
        }

        /** Starts the reads. The supplier waits for them, and gives a reading for each write. */
        Supplier<List<Reading>> ask(List<Write> writes) {
            Map<Query, List<Integer>> byQuery = new HashMap<>();
            Reading[] readings = new Reading[writes.size()];
            for (int index = 0; index < writes.size(); index++) {
                Optional<Query> query = queryFor(writes.get(index));
                if (query.isPresent()) {
                    byQuery.computeIfAbsent(query.get(), absent -> new ArrayList<>())
                            .add(index);
                } else {
                    long now = System.currentTimeMillis();
                    readings[index] =
                            new Reading(Presence.UNREADABLE, "the write lacks what its query needs", now, now);
                }
            }
            List<Runnable> waits = new ArrayList<>();
            byQuery.forEach((query, indexes) -> {
                int step = Math.min(query.writesPerRead(), indexes.size());
                for (int from = 0; from < indexes.size(); from += step) {
                    List<Integer> part = indexes.subList(from, Math.min(indexes.size(), from + step));
                    Future<Answer> coming =
                            start(query, part.stream().map(writes::get).toList());
                    waits.add(() -> {
                        Answer answer = await(coming, query);
                        part.forEach(index -> readings[index] = reading(answer, query, writes.get(index)));
                    });
                }
            });
            return () -> {
                waits.forEach(Runnable::run);
                return List.of(readings);
            };
        }

        private Future<Answer> start(Query query, List<Write> writes) {
            return query.mode() == Query.Mode.LISTING
                    ? listings.computeIfAbsent(query, absent -> threads.submit(() -> fetch(query, List.of())))
                    : threads.submit(() -> fetch(query, writes));
        }

        private Answer fetch(Query query, List<Write> writes) throws InterruptedException {
            for (int tries = purpose.tries; tries > 0 && !hasGivenUp(); tries--) {
                (purpose == Purpose.LOAD ? besideLoad : inSweep).acquire();
                meters.counter(ReadMeasures.READS).increment();
                count(purpose.counter, 1);
                long started = System.currentTimeMillis();
                Entries found = new Entries();
                try {
                    reader.fetch(query, writes, found);
                    failuresInARow.set(0);
                    return noted(query, new Answer(found, "", started, System.currentTimeMillis()));
                } catch (Exception e) {
                    fail(Reader.describe(e), 1);
                }
            }
            return failure();
        }

        /** The readers have timeouts of their own; this one ends the wait for a script, or for a reply that trickles. */
        private Answer await(Future<Answer> coming, Query query) {
            long settleTimes =
                    (query.mode() == Query.Mode.LISTING ? 10 : TRIES_IN_SWEEP) * timeoutMillis + 1000L * THREADS;
            try {
                return coming.get(hasGivenUp() ? 0 : settleTimes, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("the read was interrupted");
            } catch (TimeoutException | CancellationException e) {
                coming.cancel(true);
                if (!hasGivenUp()) {
                    fail("no complete answer within " + settleTimes + " ms", FAILURES_THAT_END_A_ROUND);
                }
            } catch (ExecutionException e) {
                fail(ExceptionUtils.getRootCauseMessage(e), 1);
            }
            return failure();
        }

        private boolean hasGivenUp() {
            return failuresInARow.get() >= FAILURES_THAT_END_A_ROUND;
        }

        private void fail(String why, int weight) {
            lastFailure = StringUtils.abbreviate(StringUtils.normalizeSpace(secrets.mask(why)), 300);
            failuresInARow.addAndGet(weight);
            count("failed", 1);
        }

        private Answer failure() {
            long now = System.currentTimeMillis();
            return new Answer(new Entries(), StringUtils.defaultIfEmpty(lastFailure, "no answer"), now, now);
        }
    }

    private Answer noted(Query query, Answer answer) {
        Entries found = answer.found();
        unknownTransactions.read(found.transactions(), answer.ended());
        if (query.mode() == Query.Mode.LISTING) {
            Stores.Listing before = listing;
            // A few entries fewer is the ordinary churn of a capped listing; half as many is a wipe.
            boolean shrank = before.shrank() || found.size() * 2 < before.size();
            listing = new Stores.Listing(found.size(), shrank, found.saysMore(), complete);
            restUntil = answer.ended()
                    + Math.max(SHORTEST_REST_MILLIS, REST_AFTER_LISTING * (answer.ended() - answer.started()));
        }
        return answer;
    }

    private Reading reading(Answer answer, Query query, Write write) {
        if (!answer.failure().isEmpty()) {
            return new Reading(Presence.UNREADABLE, answer.failure(), answer.started(), answer.ended());
        }
        for (String id : answer.found().transactions()) {
            if (Entries.names(id, transaction.fillOrEmpty(write))) {
                unknownTransactions.traced(id);
                return new Reading(Presence.PREPARED, "transaction " + id.strip(), answer.started(), answer.ended());
            }
        }
        return EntryMatch.about(
                answer.found(), write, query, expect.fillOrEmpty(write).strip(), answer.started(), answer.ended());
    }

    private void count(String kind, int reads) {
        meters.counter(MeasureName.tagged(ReadMeasures.READS_OF + kind, "participant", name))
                .add(reads);
    }
}
