package mazegrader.check;

import java.io.PrintStream;
import java.nio.charset.Charset;

/** Lays text out for any console, also one that cannot show an umlaut. */
final class Console {
    private static final int WIDTH = 79;
    private static final int MAX_LINE = 300;
    private static final String UMLAUTS = "\u00e4\u00f6\u00fc\u00c4\u00d6\u00dc\u00df";
    private static final String[] SPELLINGS = {"ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"};

    private final PrintStream out = System.out;
    private final boolean showsUmlauts = canShow(UMLAUTS);
    private boolean afterGap = true;

    /** Where the output is piped, as in an IDE, Java 17 names none and uses its default. */
    private static Charset encoding() {
        String name = System.getProperty("sun.stdout.encoding");
        name = System.getProperty("stdout.encoding", name);
        boolean isKnown = name != null && Charset.isSupported(name);
        return isKnown ? Charset.forName(name) : Charset.defaultCharset();
    }

    static boolean canShow(String text) {
        return encoding().newEncoder().canEncode(text);
    }

    void prose(String text, int indent) {
        StringBuilder line = new StringBuilder();
        for (String word : fit(text).split(" ")) {
            if (line.length() > 0 && indent + line.length() + word.length() > WIDTH) {
                line(" ".repeat(indent) + line);
                line.setLength(0);
            }
            line.append(word).append(' ');
        }
        line(" ".repeat(indent) + line);
    }

    void line(String text) {
        String shown = text.length() > MAX_LINE ? text.substring(0, MAX_LINE) + "..." : text;
        out.println(fit(shown).stripTrailing());
        afterGap = false;
    }

    void gap() {
        if (!afterGap) {
            out.println();
        }
        afterGap = true;
    }

    /** A student's text cannot move the cursor. */
    private String fit(String text) {
        StringBuilder fitted = new StringBuilder();
        for (char each : text.toCharArray()) {
            if (!showsUmlauts && UMLAUTS.indexOf(each) >= 0) {
                fitted.append(SPELLINGS[UMLAUTS.indexOf(each)]);
            } else if (Character.isWhitespace(each)) {
                fitted.append(' ');
            } else {
                fitted.append(Character.isISOControl(each) ? '?' : each);
            }
        }
        return fitted.toString();
    }
}
