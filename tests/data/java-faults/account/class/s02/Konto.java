public class Konto {
    private String inhaberName;
    private int kontostand = 0;
    private int rahmen;
    private int ein = 0, aus = 0;

    public Konto(String inhaberName, int rahmen) {
        this.inhaberName = inhaberName;
        this.rahmen = rahmen;
    }

    private boolean gedeckt(int summe) {
        if (summe <= 0) {
            throw new IllegalArgumentException("ungueltig");
        }
        return this.kontostand + this.rahmen >= summe;
    }

    public void einzahlen(int summe) {
        if (summe <= 0) {
            throw new IllegalArgumentException("ungueltig");
        }
        this.kontostand = this.kontostand + summe;
        this.ein++;
    }

    public boolean abheben(int summe) {
        if (!gedeckt(summe)) {
            return false;
        }
        this.kontostand = this.kontostand - summe;
        this.aus++;
        return true;
    }

    public boolean ueberweisen(Konto k, int summe) {
        if (!gedeckt(summe)) {
            return false;
        }
        this.abheben(summe);
        this.einzahlen(summe);
        return true;
    }

    public int getStand() { return this.kontostand; }

    public int getAnzahlBuchungen() { return this.ein + this.aus; }

    public String toString() {
        String s = this.inhaberName + ": ";
        s += this.kontostand + " EUR";
        return s;
    }
}
