package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.SettleTimes;
import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Write;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.ParticipantFields;
import dev.proofload.stores.read.Query;
import dev.proofload.stores.read.Reader;
import dev.proofload.stores.read.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The real participants of a write. They are read side by side. Safe for any thread. */
public final class Participants implements Stores, AutoCloseable {
    private final List<Source> sources = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** The most reads a second of each participant. */
    public record Rates(double besideLoad, double inSweep) {}

    /** Why a participant could not be read. */
    record Failure(String participant, String detail, boolean isListing) {}

    private Participants() {}

    /**
     * Checks the declarations, and sends nothing.
     *
     * @param variables the placeholders that writes have beyond their own
     */
    public static Participants open(
            List<DeclaredParticipant> all, List<String> variables, Rates rates, RunContext run) {
        if (all.isEmpty() || all.size() > MOST) {
            throw new BadInputException(
                    "found " + Numbers.counted(all.size(), "participant") + ", expected 1 to " + MOST
                            + ". Give readUrls or a participants file, or put Participant elements in the sampler's scope.");
        }
        Participants participants = new Participants();
        Map<List<String>, String> asked = new HashMap<>();
        for (DeclaredParticipant declared : all) {
            try {
                declared.hideSecrets(run.secrets());
                String duplicate = asked.put(declared.question(), declared.name());
                if (duplicate != null) {
                    throw new BadInputException(
                            "it is the same participant as \"" + duplicate + "\", and a store always"
                                    + " agrees with itself. Give each participant once, by its own address.");
                } else if (participants.names.contains(declared.name())) {
                    throw new BadInputException("another participant has this name. Give each a name of its own.");
                }
                List<Query> queries = Query.of(declared);
                requireKnownPlaceholders(declared, queries, variables);
                Source source = new Source(
                        declared, queries, Reader.open(declared, queries, run, ServerAccess.NONE), rates, run);
                participants.sources.add(source);
                participants.names.add(source.name);
            } catch (BadInputException e) {
                participants.close();
                throw e.at("Participant \"" + declared.name() + '"');
            }
        }
        return participants;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean canTrace(Write write, int participant) {
        return sources.get(participant).queryFor(write).isPresent();
    }

    @Override
    public int allowance() {
        return sources.stream().mapToInt(Source::allowance).min().orElse(0);
    }

    @Override
    public Round round(boolean afterLoad) {
        return round(afterLoad ? Source.Purpose.SWEEP : Source.Purpose.LOAD);
    }

    private Round round(Source.Purpose purpose) {
        List<Source.Turn> rounds =
                sources.stream().map(source -> source.new Turn(purpose)).toList();
        return writes -> {
            List<Supplier<List<Reading>>> asked =
                    rounds.stream().map(round -> round.ask(writes)).toList();
            return asked.stream().map(Supplier::get).toList();
        };
    }

    @Override
    public Optional<Listing> listing(int participant) {
        return sources.get(participant).listing();
    }

    /** Asks each participant about the write, only to see whether it answers. */
    List<Failure> tryEach(Write write) {
        List<List<Reading>> readings = round(Source.Purpose.TRIAL).read(List.of(write));
        List<Failure> failures = new ArrayList<>();
        for (int index = 0; index < sources.size(); index++) {
            Reading reading = readings.get(index).get(0);
            if (reading.presence() == Presence.UNREADABLE && canTrace(write, index)) {
                failures.add(new Failure(
                        names.get(index), reading.detail(), listing(index).isPresent()));
            }
        }
        return failures;
    }

    /** What the reads showed beyond the writes themselves. */
    public List<Finding> findings(SettleTimes settleTimes) {
        return sources.stream()
                .flatMap(source -> source.unknownTransactions.finding(source.name, settleTimes.recovery() / 2).stream())
                .toList();
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
    }

    private static void requireKnownPlaceholders(
            DeclaredParticipant declared, List<Query> queries, List<String> variables) {
        List<String> known = Stream.of(Write.PLACEHOLDERS, List.of(Template.BATCH), variables)
                .flatMap(List::stream)
                .toList();
        Stream.concat(
                        Stream.of(declared.get(ParticipantFields.EXPECT), declared.get(ParticipantFields.TRANSACTION)),
                        queries.stream().flatMap(query -> Stream.of(query.url(), query.body(), query.key())))
                .flatMap(template -> template.names().stream())
                .filter(name -> !known.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException("found the placeholder {" + name + "}, expected one of "
                            + String.join(", ", known) + ". The assertion's \"Variables to keep\" adds more.");
                });
    }
}
