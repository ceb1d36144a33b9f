package dev.proofload.run;

/**
 * One engine's part of a load. Users are dealt out like cards: of three engines, the first has users 0, 3, 6 and so on.
 * Work that users take in turn, such as a rate's arrivals, goes where its user is.
 *
 * @param index this engine's place, from 0
 */
public record Share(int index, int engines) {
    public static final Share WHOLE = new Share(0, 1);

    /** How many of these users are this engine's; none, when there are more engines than users. */
    public int of(int users) {
        return (users + engines - 1 - index) / engines;
    }

    /** The number among all engines' users of this engine's user at this position. Both count from 0. */
    public int number(int position) {
        return position * engines + index;
    }

    public int position(int number) {
        return number / engines;
    }

    /** How many of the first turns that these users take fall to this engine. */
    public long turnsOf(long turns, int users) {
        return turns / users * of(users) + of((int) (turns % users));
    }

    /** Which of all turns is this engine's at this position. The engine must have one of the users. */
    public long turn(long position, int users) {
        int own = of(users);
        return position / own * users + number((int) (position % own));
    }
}
