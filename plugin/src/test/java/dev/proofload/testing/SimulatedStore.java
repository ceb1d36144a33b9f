package dev.proofload.testing;

import dev.proofload.invariants.history.KeyEffect;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;

/** A store with accounts, tickets and memos, which is correct unless it is given a defect. For one thread. */
public final class SimulatedStore {
    public enum Defect {
        NONE,
        LOST_UPDATE,
        RETRY_APPLIED_AGAIN,
        NO_CHECK_OF_MIN,
        HALF_A_TRANSFER,
        REFUSED_YET_APPLIED,
        CRASH_LOSES_WRITES,
        TICKET_GIVEN_TWICE,
        LAGGING_REPLICA,
        DIRTY_READ
    }

    record Reply(boolean committed, List<KeyEffect> found) {}

    private record Version(long at, String value) {}

    final Map<String, BigDecimal> accounts = new HashMap<>();

    private final Map<String, List<Version>> memos = new HashMap<>();
    private final Map<Object, Reply> answered = new HashMap<>();
    private final Defect defect;
    private final Random random;
    private final LongSupplier clock;
    private final long allowedLag;
    private Map<String, BigDecimal> earlierAccounts = Map.of();
    private long tickets;

    SimulatedStore(Defect defect, Random random, LongSupplier clock, long allowedLag) {
        this.defect = defect;
        this.random = random;
        this.clock = clock;
        this.allowedLag = allowedLag;
    }

    /** A request with a key that was seen before gets the same reply, and has no effect. Reads are made anew. */
    Reply handle(Object idempotencyKey, List<KeyEffect> effects) {
        if (effects.get(0).verb() == KeyEffect.Verb.READ || defect == Defect.RETRY_APPLIED_AGAIN) {
            return apply(effects);
        }
        return answered.computeIfAbsent(idempotencyKey, absent -> apply(effects));
    }

    void put(String key, String value, long at) {
        memos.computeIfAbsent(key, absent -> new ArrayList<>()).add(new Version(at, value));
    }

    String memo(String key, long asOf) {
        return memos.getOrDefault(key, List.of()).stream()
                .filter(version -> version.at() <= asOf)
                .reduce((older, newer) -> newer)
                .map(Version::value)
                .orElse(null);
    }

    void crash() {
        if (defect == Defect.CRASH_LOSES_WRITES) {
            accounts.putAll(earlierAccounts);
            memos.values().forEach(versions -> versions.removeIf(version -> version.at() > clock.getAsLong() - 60));
        }
    }

    private Reply apply(List<KeyEffect> effects) {
        boolean overdrawn = effects.stream()
                .anyMatch(effect -> effect.verb() == KeyEffect.Verb.ADD
                        && balanceAfter(effect).signum() < 0);
        boolean refused = (overdrawn && defect != Defect.NO_CHECK_OF_MIN) || random.nextInt(8) == 0;
        if (strikes(Defect.LOST_UPDATE)) {
            accounts.putAll(earlierAccounts);
        }
        List<KeyEffect> found = new ArrayList<>();
        Map<String, BigDecimal> before = Map.copyOf(accounts);
        for (KeyEffect effect : effects) {
            if (!refused
                    || (defect == Defect.REFUSED_YET_APPLIED && effect.verb() == KeyEffect.Verb.ADD)
                    || (defect == Defect.HALF_A_TRANSFER && effects.size() > 1 && effects.indexOf(effect) == 0)
                    || (defect == Defect.DIRTY_READ && effect.verb() == KeyEffect.Verb.WRITE)) {
                apply(effect, found);
            }
        }
        earlierAccounts = before.equals(accounts) ? earlierAccounts : before;
        return new Reply(!refused, found);
    }

    private void apply(KeyEffect effect, List<KeyEffect> found) {
        long now = clock.getAsLong();
        switch (effect.verb()) {
            case ADD -> accounts.put(effect.key(), balanceAfter(effect));
            case CLAIM ->
                found.add(KeyEffect.claim(
                        effect.invariant(), "", "T" + (strikes(Defect.TICKET_GIVEN_TWICE) ? tickets : ++tickets)));
            case WRITE -> put(effect.key(), effect.value(), now);
            default -> {
                long lag = defect == Defect.LAGGING_REPLICA ? allowedLag + 60 : allowedLag;
                found.add(KeyEffect.read(
                        effect.invariant(), effect.key(), memo(effect.key(), now - random.nextLong(lag + 1))));
            }
        }
    }

    private BigDecimal balanceAfter(KeyEffect effect) {
        return accounts.get(effect.key()).add(new BigDecimal(effect.value()));
    }

    private boolean strikes(Defect which) {
        return defect == which && random.nextInt(3) == 0;
    }
}
