package dev.proofload.results;

/** Keeps a server's or a file's words from steering a terminal, breaking a parser, or reversing the text around them. */
public final class Printable {
    private static final char REPLACEMENT = '\uFFFD';

    private Printable() {}

    /** Tabs and line feeds stay. A carriage return is dropped before a line feed, and is otherwise a space. */
    public static String of(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (isControl(text.charAt(at))) {
                StringBuilder shown = new StringBuilder(text.length());
                text.replace("\r\n", "\n")
                        .replace('\r', ' ')
                        .chars()
                        .forEach(letter -> shown.append(isControl(letter) ? REPLACEMENT : (char) letter));
                return shown.toString();
            }
        }
        return text;
    }

    private static boolean isControl(int letter) {
        if (letter <= '~') {
            return letter < ' ' && letter != '\n' && letter != '\t';
        }
        return letter <= 0x9f || (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
    }
}
