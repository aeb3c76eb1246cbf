public class Konto {
    String name;
    int limit;
    int geld;
    int zaehler;

    public Konto(String name, int dispo) {
        this.name = name;
        limit = -dispo;
        geld = 0;
    }

    public void einzahlen(int b) {
        if (b > 0) {
            geld += b;
            zaehler = zaehler + 1;
        } else {
            throw new IllegalArgumentException();
        }
    }

    public boolean abheben(int b) {
        if (b <= 0) throw new IllegalArgumentException();
        if (geld - b >= limit) {
            geld -= b;
            zaehler = zaehler + 1;
            return true;
        }
        return false;
    }

    public boolean ueberweisen(Konto anderes, int b) {
        boolean geklappt = abheben(b);
        if (geklappt == true) {
            anderes.einzahlen(b);
        }
        return geklappt;
    }

    public int getStand() {
        return geld;
    }

    public int getAnzahlBuchungen() {
        return zaehler;
    }

    public String toString() {
        return name + ": " + geld + " EUR";
    }
}
