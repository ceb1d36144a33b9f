package dev.proofload.run;

import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lends the accounts of one users file to live users, one each. With several engines each lends every n-th account, so
 * they need not talk to each other. Safe for any thread; nothing here waits for an account to come back.
 */
public final class AccountPool {
    private final Path file;
    private final int engines;
    private final List<Account> accounts;
    private final BitSet lent = new BitSet();

    /** An account that is a user's own until it is closed. Closing twice is harmless. */
    public static final class Loan implements AutoCloseable {
        private final Account account;
        private final Runnable giveBack;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Loan(Account account, Runnable giveBack) {
            this.account = account;
            this.giveBack = giveBack;
        }

        /** An account that all users have at once. */
        public static Loan unpooled(Account account) {
            return new Loan(account, () -> {});
        }

        /** The same loan with another password, unless that is empty. */
        public Loan withPassword(String password) {
            return password.isEmpty()
                    ? this
                    : new Loan(new Account(account.username(), password, account.details()), this::close);
        }

        public Account account() {
            return account;
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                giveBack.run();
            }
        }
    }

    /** The share of the file that belongs to the engine with this index, counted from 0. */
    public AccountPool(Path file, Encoding encoding, int engineIndex, int engines) {
        List<Account> all = Account.readAll(file, encoding);
        this.file = file;
        this.engines = engines;
        this.accounts = new AbstractList<>() {
            @Override
            public Account get(int position) {
                return all.get(position * engines + engineIndex);
            }

            @Override
            public int size() {
                return (all.size() - engineIndex + engines - 1) / engines;
            }
        };
    }

    /** Refuses a load that would run out of accounts, so that it can be refused before it starts. */
    public void requireAccountsFor(int liveUsers) {
        if (liveUsers > accounts.size()) {
            throw tooFew(liveUsers);
        }
    }

    /** The account at the user's own position (from 0) if it is free, otherwise the first free one. */
    public synchronized Loan borrow(int position) {
        int at = position < accounts.size() && !lent.get(position) ? position : lent.nextClearBit(0);
        if (at >= accounts.size()) {
            throw tooFew(accounts.size() + 1);
        }
        lent.set(at);
        return new Loan(accounts.get(at), () -> giveBack(at));
    }

    /** For users who may share: the accounts in turn, whoever else has them. */
    public Loan share(int position) {
        requireAccountsFor(1);
        return Loan.unpooled(accounts.get(position % accounts.size()));
    }

    private synchronized void giveBack(int at) {
        lent.clear(at);
    }

    private BadInputException tooFew(int liveUsers) {
        String whose = engines == 1 ? "" : " for this engine (one of " + engines + ")";
        return new BadInputException(
                file + " has " + accounts.size() + (accounts.size() == 1 ? " account" : " accounts")
                        + whose + ", but " + liveUsers + " users would be live at once."
                        + " Add accounts, lower threadCount, or let users share with -JshareAccounts=true.");
    }
}
