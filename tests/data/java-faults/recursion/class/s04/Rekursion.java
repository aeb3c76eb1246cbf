import java.util.Arrays;

public class Rekursion {
    public static long potenz(int x, int n) {
        long ergebnis = 1;
        if (n > 0) {
            ergebnis = x;
            ergebnis *= potenz(x, n - 1);
        }
        return ergebnis;
    }

    public static int quersumme(int n) {
        if (n > 0) {
            return (n - n % 10) / 10 + n % 10;
        }
        return 0;
    }

    public static String binaer(int n) {
        String s = "";
        if (n > 1) {
            s = binaer(n / 2);
        }
        s += n % 2;
        return s;
    }

    public static int suche(int[] f, int w) {
        if (f.length == 0) return -1;
        int mitte = f.length / 2;
        if (f[mitte] == w) return mitte;
        if (w < f[mitte]) return suche(Arrays.copyOfRange(f, 0, mitte), w);
        int pos = suche(Arrays.copyOfRange(f, mitte + 1, f.length), w);
        if (pos == -1) return -1;
        return mitte + 1 + pos;
    }
}
