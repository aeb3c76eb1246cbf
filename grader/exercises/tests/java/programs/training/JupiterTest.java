package tests;

import static org.junit.jupiter.api.Assertions.*;

import hand_in.Sample;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.*;

class JupiterTest {
    @BeforeEach
    void prepare() {}

    @Test
    @DisplayName("passes")
    void passes() {
        assertThrows(NullPointerException.class, () -> Sample.words(null));
        assertTimeoutPreemptively(Duration.ofSeconds(9), () -> assertTrue(true));
        assertEquals(new Sample.Pair(1, "a"), new Sample.Pair(1, "a"));
    }

    @Nested
    class Inner {
        @Test
        @Timeout(9)
        void fails() {
            assertEquals(List.of(), Sample.words("b a"));
        }
    }
}
