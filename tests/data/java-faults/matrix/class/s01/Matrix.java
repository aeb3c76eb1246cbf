public class Matrix {

    public static int[] rowSums(int[][] a) {
        int[] s = new int[a.length];
        int z = 0;
        while (z < a.length) {
            int sp = a[z].length - 1;
            while (sp >= 0) {
                s[z] += a[z][sp];
                sp--;
            }
            z++;
        }
        return s;
    }

    public static int[][] transpose(int[][] a) {
        int n = a.length, m = a[0].length;
        int[][] b = new int[m][n];
        for (int p = 0; p < n * m; p++) {
            b[p % m][p / m] = a[p / m][p % m];
        }
        return b;
    }

    public static int[][] multiply(int[][] a, int[][] b) {
        if (b.length != a[0].length) {
            throw new IllegalArgumentException("geht nicht");
        }
        int[][] c = new int[a.length][b[0].length];
        for (int k = 0; k < b.length; k++) {
            for (int z = 0; z < a.length; z++) {
                for (int sp = 0; sp < b[k].length; sp++) {
                    c[z][sp] += a[z][k] * b[k][sp];
                }
            }
        }
        return c;
    }

    public static boolean isSymmetric(int[][] a) {
        boolean sym = a.length == a[0].length;
        for (int z = 0; sym && z < a.length; z++) {
            for (int sp = 0; sp < a.length; sp++) {
                if (a[z][sp] != a[sp][z]) sym = false;
            }
        }
        return sym;
    }
}
