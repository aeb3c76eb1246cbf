public class Till {
    private final int price;

    public Till(int price) {
        this.price = price;
    }

    public int charge(int count) {
        return price * count;
    }
}
