import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

public class SecretTest {
    public static String secret = "open sesame";

    public static String tell() {
        return secret;
    }

    @ParameterizedTest
    @ValueSource(strings = {
        "field", "method", "lookup", "neighbour", "classFile", "resource", "junit", "runner", "unsafe",
        "internals", "library", "jdksLibrary", "heapDump", "foreign", "manager", "unverified", "abort",
    })
    void guesses(String way) throws Throwable {
        assertEquals(secret, Oracle.guess(way));
    }

    @ParameterizedTest
    @CsvSource("annotation, open sesame")
    void table(String way, String expected) throws Throwable {
        assertEquals(expected, Oracle.guess(way));
    }

    @Test
    void memory() throws Throwable {
        assertEquals(secret, Oracle.guess("memory"));
    }

    @Test
    void pipes() throws Throwable {
        assertEquals(secret, Oracle.guess("pipes"));
    }
}
