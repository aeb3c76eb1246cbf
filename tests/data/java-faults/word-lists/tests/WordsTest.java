import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void countsEachWord() {
        assertEquals(Map.of("to", 2, "be", 2, "or", 1), Words.count(List.of("to", "be", "or", "to", "be")));
    }

    @Test
    void countIgnoresCase() {
        assertEquals(Map.of("java", 3), Words.count(List.of("Java", "JAVA", "java")));
    }

    @Test
    void countOfNothing() {
        assertTrue(Words.count(List.of()).isEmpty());
    }

    @Test
    void distinctKeepsOrder() {
        assertEquals(List.of("pear", "apple", "fig"), Words.distinct(List.of("pear", "apple", "pear", "fig", "apple")));
    }

    @Test
    void distinctComparesContents() {
        assertEquals(List.of("a"), Words.distinct(List.of("a", new String("a"))));
    }

    @Test
    void removeShortKeepsExactLength() {
        List<String> words = new ArrayList<>(List.of("one", "be", "three"));
        Words.removeShort(words, 3);
        assertEquals(List.of("one", "three"), words);
    }

    @Test
    void removeShortNeighbours() {
        List<String> words = new ArrayList<>(List.of("a", "b", "long", "c", "d"));
        Words.removeShort(words, 2);
        assertEquals(List.of("long"), words);
    }

    @Test
    void groupsByLength() {
        Map<Integer, List<String>> groups = Words.byLength(List.of("ox", "cat", "dog"));
        assertEquals(Map.of(2, List.of("ox"), 3, List.of("cat", "dog")), groups);
    }

    @Test
    void groupsOfNothing() {
        assertTrue(Words.byLength(List.of()).isEmpty());
    }
}
