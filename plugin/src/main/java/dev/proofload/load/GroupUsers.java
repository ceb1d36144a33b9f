package dev.proofload.load;

/** The users of one thread group, as a shape steers them. */
@FunctionalInterface
public interface GroupUsers {

    /** Starts the user with this number, from 0, on a thread of its own. */
    void start(int user);
}
