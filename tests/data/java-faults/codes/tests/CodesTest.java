import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class CodesTest {
    @Test
    void caesarShiftsLetters() {
        assertEquals("def", Codes.caesar("abc", 3));
    }

    @Test
    void caesarWrapsAround() {
        assertEquals("zab", Codes.caesar("xyz", 2));
    }

    @Test
    void caesarKeepsCaseAndPunctuation() {
        assertEquals("Ifmmp, App!", Codes.caesar("Hello, Zoo!", 1));
    }

    @Test
    void caesarNegativeKey() {
        assertEquals("xyz", Codes.caesar("abc", -3));
    }

    @Test
    void caesarLargeKey() {
        assertEquals("bcd", Codes.caesar("abc", 53));
    }

    @Test
    void compressRuns() {
        assertEquals("a3b1c2", Codes.compress("aaabcc"));
    }

    @Test
    void compressSingle() {
        assertEquals("x1", Codes.compress("x"));
    }

    @Test
    void compressEmpty() {
        assertEquals("", Codes.compress(""));
    }

    @Test
    void compressRepeatedLetter() {
        assertEquals("a2b2a1", Codes.compress("aabba"));
    }

    @Test
    void expandRuns() {
        assertEquals("aaabcc", Codes.expand("a3b1c2"));
    }

    @Test
    void expandTwoDigits() {
        assertEquals("w".repeat(12) + "b", Codes.expand("w12b1"));
    }

    @Test
    void expandEmpty() {
        assertEquals("", Codes.expand(""));
    }
}
