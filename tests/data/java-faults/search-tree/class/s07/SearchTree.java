import java.util.LinkedList;
import java.util.List;

public class SearchTree {
    private TreeNode top;

    public void insert(int number) {
        if (top == null) top = new TreeNode(number);
        else top.put(number);
    }

    public boolean contains(int number) {
        return top != null && top.has(number);
    }

    public int size() {
        return top == null ? 0 : top.count();
    }

    public int height() {
        return top == null ? 0 : top.levels();
    }

    public List<Integer> toList() {
        List<Integer> all = new LinkedList<>();
        if (top != null) top.fill(all);
        all.sort(null);
        return all;
    }
}

class TreeNode {
    int number;
    TreeNode smaller, bigger;

    TreeNode(int number) {
        this.number = number;
    }

    void put(int n) {
        if (n < number) {
            if (smaller == null) smaller = new TreeNode(n);
            else smaller.put(n);
        }
        if (n > number) {
            if (bigger == null) bigger = new TreeNode(n);
            else bigger.put(n);
        }
    }

    boolean has(int n) {
        if (n < number && smaller != null) return smaller.has(n);
        if (n > number && bigger != null) return bigger.has(n);
        return n == number;
    }

    int count() {
        int c = 1;
        if (smaller != null) c += smaller.count();
        else if (bigger != null) c += bigger.count();
        return c;
    }

    int levels() {
        int a = smaller == null ? 0 : smaller.levels();
        int b = bigger == null ? 0 : bigger.levels();
        return Math.max(a, b) + 1;
    }

    void fill(List<Integer> all) {
        all.add(number);
        if (smaller != null) smaller.fill(all);
        if (bigger != null) bigger.fill(all);
    }
}
