package words;

import static org.junit.jupiter.api.Assertions.*;

import java.io.*;
import java.nio.file.*;
import java.time.Duration;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class FiveTest {
    @ParameterizedTest
    @CsvSource({"a, aa", "ö😀, ö😀ö😀"})
    void table(String word, String doubled) {
        assertEquals(doubled, Text.twice(word));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/rows.csv")
    void file(String word, String doubled) {
        assertEquals(doubled, Text.twice(word));
    }

    @TestFactory
    Stream<DynamicTest> made() {
        return Stream.of(DynamicTest.dynamicTest("empty", () -> assertEquals("", Text.twice(""))));
    }

    @Test
    @Disabled
    void disabled() {
        fail();
    }

    @Test
    void assumes() {
        Assumptions.assumeTrue(Text.twice("a").equals("aa"));
    }

    @Test
    void softly(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("word"), Text.twice("b"));
        SoftAssertions.assertSoftly(softly -> softly.assertThat(file).hasContent("bb"));
    }

    @Test
    void overrides() {
        Text text = new Text() {
            @Override
            String name() {
                return "me" + ++calls;
            }
        };
        assertEquals("hi me1", text.greet());
    }

    @Nested
    class Streams {
        @ParameterizedTest
        @ValueSource(strings = {"one", "two"})
        void echoes(String line) {
            PrintStream before = System.out;
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream((line + "\n").getBytes()));
            System.setOut(new PrintStream(out));
            try {
                Text.echo();
            } finally {
                System.setOut(before);
            }
            assertEquals(line, out.toString().strip());
        }
    }

    @Nested
    class Timed {
        @Test
        @Timeout(value = 200, unit = java.util.concurrent.TimeUnit.MILLISECONDS)
        void annotated() {
            Text.slow();
        }

        @Test
        void afterwards() {
            assertTimeout(Duration.ofMillis(200), Text::slow);
        }

        @Test
        void preemptive() {
            assertTimeoutPreemptively(Duration.ofMillis(200), Text::slow);
        }
    }
}
