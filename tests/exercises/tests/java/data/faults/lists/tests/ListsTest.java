import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class ListsTest {
    @Test
    void sums() {
        assertEquals(22, Lists.sum(new int[] {3, 9, 4, 1, 5}));
    }

    @Test
    void finds() {
        String[] words = {"a", " b", "c "};
        for (int i = 0; i < words.length; i++) {
            assertEquals(i, Lists.find(words, words[i].trim()));
        }
    }
}
