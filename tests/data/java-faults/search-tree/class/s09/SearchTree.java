import java.util.ArrayList;
import java.util.List;

public class SearchTree {
    private class Node {
        int val;
        Node l, r;

        Node(int v) {
            val = v;
        }
    }

    private Node root;

    public void insert(int v) {
        root = add(root, v);
    }

    private Node add(Node n, int v) {
        if (n == null) return new Node(v);
        if (v < n.val) {
            n.l = add(n.l, v);
        } else if (v > n.val) {
            n.r = add(n.r, v);
        }
        return n;
    }

    public boolean contains(int v) {
        return toList().contains(v);
    }

    public int size() {
        return toList().size();
    }

    public int height() {
        return depth(root);
    }

    private int depth(Node n) {
        if (n == null) return 0;
        int a = depth(n.l);
        int b = depth(n.r);
        return (a > b ? a : b) + 1;
    }

    public List<Integer> toList() {
        List<Integer> list = new ArrayList<>();
        collect(root, list);
        return list;
    }

    private void collect(Node n, List<Integer> list) {
        if (n == null) return;
        collect(n.l, list);
        list.add(n.val);
        collect(n.r, list);
    }
}
