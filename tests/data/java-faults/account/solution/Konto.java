/** Ein Konto in ganzen Euro, das bis zum Dispo ueberzogen werden darf. */
public class Konto {
    private final String inhaber;
    private final int dispo;
    private int stand;
    private int buchungen;

    public Konto(String inhaber, int dispo) {
        this.inhaber = inhaber;
        this.dispo = dispo;
    }

    public void einzahlen(int betrag) {
        pruefe(betrag);
        buche(betrag);
    }

    public boolean abheben(int betrag) {
        pruefe(betrag);
        if (betrag > stand + dispo) {
            return false;
        }
        buche(-betrag);
        return true;
    }

    public boolean ueberweisen(Konto ziel, int betrag) {
        if (!abheben(betrag)) {
            return false;
        }
        ziel.einzahlen(betrag);
        return true;
    }

    public int getStand() {
        return stand;
    }

    public int getAnzahlBuchungen() {
        return buchungen;
    }

    @Override
    public String toString() {
        return inhaber + ": " + stand + " EUR";
    }

    private static void pruefe(int betrag) {
        if (betrag <= 0) {
            throw new IllegalArgumentException("Betrag muss positiv sein");
        }
    }

    private void buche(int betrag) {
        stand += betrag;
        buchungen++;
    }
}
