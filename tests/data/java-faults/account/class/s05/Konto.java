import java.util.ArrayList;

public class Konto {
    private String owner;
    private int overdraft;
    private ArrayList<Integer> history = new ArrayList<>();

    public Konto(String o, int d) {
        owner = o;
        overdraft = d;
    }

    public int getStand() {
        int sum = 0;
        for (int entry : history) {
            sum += entry;
        }
        return sum;
    }

    public int getAnzahlBuchungen() {
        return history.size();
    }

    public void einzahlen(int amount) {
        if (amount < 1) throw new IllegalArgumentException("amount: " + amount);
        history.add(amount);
    }

    public boolean abheben(int amount) {
        if (amount < 1) throw new IllegalArgumentException("amount: " + amount);
        int available = getStand() + overdraft;
        if (available < amount) return false;
        history.add(-amount);
        return true;
    }

    public boolean ueberweisen(Konto to, int amount) {
        if (this.abheben(amount)) {
            to.einzahlen(amount);
            return true;
        }
        return false;
    }

    @Override
    public String toString() {
        return String.format("%s: %d EUR", owner, getStand());
    }
}
