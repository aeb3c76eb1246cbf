import java.util.*;

class Basket {
    static final int LIMIT = 3;
    private final ArrayList<String> items = new ArrayList<>();

    void add(String item) {
        if (items.size() == LIMIT) throw new FullException();
        items.add(item);
    }

    int count() {
        return items.size();
    }

    ArrayList<String> sorted() {
        ArrayList<String> copy = new ArrayList<>(items);
        Collections.sort(copy);
        return copy;
    }

    String label() {
        return String.join("+", items);
    }
}
