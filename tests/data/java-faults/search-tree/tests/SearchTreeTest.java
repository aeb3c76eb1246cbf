import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class SearchTreeTest {
    private static SearchTree treeOf(int... keys) {
        SearchTree tree = new SearchTree();
        for (int key : keys) {
            tree.insert(key);
        }
        return tree;
    }

    @Test
    void emptyTree() {
        assertEquals(0, treeOf().size());
        assertFalse(treeOf().contains(1));
    }

    @Test
    void containsAllInserted() {
        SearchTree tree = treeOf(5, 3, 8, 1, 4, 9);
        for (int key : new int[] {5, 3, 8, 1, 4, 9}) {
            assertTrue(tree.contains(key), "should contain " + key);
        }
    }

    @Test
    void doesNotContainOthers() {
        assertFalse(treeOf(5, 3, 8).contains(4));
    }

    @Test
    void sizeCountsKeys() {
        assertEquals(5, treeOf(5, 3, 8, 1, 9).size());
    }

    @Test
    void duplicatesAreIgnored() {
        assertEquals(2, treeOf(5, 3, 5, 3).size());
    }

    @Test
    void heightOfEmptyTree() {
        assertEquals(0, treeOf().height());
    }

    @Test
    void heightOfBalancedTree() {
        assertEquals(2, treeOf(2, 1, 3).height());
    }

    @Test
    void heightOfBushyTree() {
        assertEquals(3, treeOf(2, 1, 5, 4, 6).height());
    }

    @Test
    void heightOfChains() {
        assertEquals(4, treeOf(1, 2, 3, 4).height());
        assertEquals(3, treeOf(3, 2, 1).height());
    }

    @Test
    void toListIsSorted() {
        assertEquals(List.of(1, 3, 4, 5, 8), treeOf(5, 3, 8, 1, 4).toList());
    }

    @Test
    void toListOfEmptyTree() {
        assertEquals(List.of(), treeOf().toList());
    }

    @Test
    void toListTwice() {
        SearchTree tree = treeOf(2, 1);
        tree.toList();
        assertEquals(List.of(1, 2), tree.toList());
    }
}
