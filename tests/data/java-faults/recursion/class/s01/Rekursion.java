public class Rekursion {
    public static long potenz(int b, int e) {
        if (e == 0) {
            return 1;
        }
        long halb = potenz(b, e / 2);
        if (e % 2 == 0) {
            return halb * halb;
        } else {
            return halb * halb;
        }
    }

    public static int quersumme(int zahl) {
        if (zahl < 10) {
            return zahl;
        }
        int letzte = zahl % 10;
        int rest = zahl / 10;
        return letzte + quersumme(rest);
    }

    public static String binaer(int zahl) {
        if (zahl == 0) return "0";
        if (zahl == 1) return "1";
        String bit = zahl % 2 == 0 ? "0" : "1";
        return binaer(zahl / 2) + bit;
    }

    public static int suche(int[] a, int x) {
        return hilf(a, x, 0, a.length - 1);
    }

    static int hilf(int[] a, int x, int links, int rechts) {
        if (links > rechts) {
            return -1;
        }
        int m = (links + rechts) / 2;
        if (a[m] < x) {
            return hilf(a, x, m + 1, rechts);
        } else if (a[m] > x) {
            return hilf(a, x, links, m - 1);
        }
        return m;
    }
}
