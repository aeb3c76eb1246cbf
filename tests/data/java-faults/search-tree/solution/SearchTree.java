import java.util.ArrayList;
import java.util.List;

/** A binary search tree without duplicates. The empty tree has height 0. */
public class SearchTree {
    private Integer key;
    private SearchTree left;
    private SearchTree right;

    public void insert(int value) {
        if (key == null) {
            key = value;
            left = new SearchTree();
            right = new SearchTree();
        } else if (value != key) {
            (value < key ? left : right).insert(value);
        }
    }

    public boolean contains(int value) {
        return key != null && (value == key || (value < key ? left : right).contains(value));
    }

    public int size() {
        return key == null ? 0 : 1 + left.size() + right.size();
    }

    public int height() {
        return key == null ? 0 : 1 + Math.max(left.height(), right.height());
    }

    public List<Integer> toList() {
        List<Integer> result = new ArrayList<>();
        if (key != null) {
            result.addAll(left.toList());
            result.add(key);
            result.addAll(right.toList());
        }
        return result;
    }
}
