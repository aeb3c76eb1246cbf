/** Alle Methoden rekursiv; Exponenten und Zahlen sind nicht negativ. */
public class Rekursion {
    public static long potenz(int basis, int exponent) {
        return exponent == 0 ? 1 : basis * potenz(basis, exponent - 1);
    }

    public static int quersumme(int n) {
        return n == 0 ? 0 : n % 10 + quersumme(n / 10);
    }

    public static String binaer(int n) {
        return n < 2 ? String.valueOf(n) : binaer(n / 2) + n % 2;
    }

    /** Index im sortierten Feld oder -1. */
    public static int suche(int[] feld, int wert) {
        return suche(feld, wert, 0, feld.length);
    }

    private static int suche(int[] feld, int wert, int von, int bis) {
        if (von >= bis) {
            return -1;
        }
        int mitte = (von + bis) >>> 1;
        if (feld[mitte] == wert) {
            return mitte;
        }
        return wert < feld[mitte] ? suche(feld, wert, von, mitte) : suche(feld, wert, mitte + 1, bis);
    }
}
