package dev.proofload.vaadin.screen;

import dev.proofload.settings.BadInputException;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Which of several matches to take: a number from 1, the last or one before it, or one at random. */
public record Position(int number) {
    public static final Position LAST = new Position(-1);
    public static final Position RANDOM = new Position(0);

    private static final Pattern NUMBER = Pattern.compile("0*[1-9][0-9]{0,8}");

    public static Position parse(String text) {
        String word = text.strip();
        if (NUMBER.matcher(word).matches()) {
            return new Position(Integer.parseInt(word));
        }
        if (word.startsWith("last-") && NUMBER.matcher(word.substring(5)).matches()) {
            return new Position(-1 - Integer.parseInt(word.substring(5)));
        }
        return switch (word) {
            case "last" -> LAST;
            case "random" -> RANDOM;
            default ->
                throw new BadInputException("a position is a number from 1, last or random, not \"" + text + "\"");
        };
    }

    /** The index from 0 among {@code count} matches, or -1 when there are too few. */
    public int among(int count, RandomGenerator random) {
        if (count == 0 || Math.abs(number) > count) {
            return -1;
        }
        if (equals(RANDOM)) {
            return random.nextInt(count);
        }
        return number < 0 ? count + number : number - 1;
    }

    @Override
    public String toString() {
        if (number > 0) {
            return Integer.toString(number);
        }
        return equals(RANDOM) ? "random" : "last" + (equals(LAST) ? "" : Integer.toString(number + 1));
    }
}
