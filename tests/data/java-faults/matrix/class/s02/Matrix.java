public class Matrix {
    public static int[] rowSums(int[][] matrix) {
        int[] erg = new int[matrix.length];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix[i].length; j++) {
                erg[i] = erg[i] + matrix[i][j];
            }
        }
        return erg;
    }

    public static int[][] transpose(int[][] matrix) {
        int zeilen = matrix.length;
        int spalten = matrix[0].length;
        int[][] t = new int[spalten][zeilen];
        for (int i = 0; i < spalten; i++) {
            for (int j = 0; j < zeilen; j++) {
                t[i][j] = matrix[j][i];
            }
        }
        return t;
    }

    public static int[][] multiply(int[][] m1, int[][] m2) {
        if (m1[0].length == m2.length) {
            int[][] m3 = new int[m1.length][m2[0].length];
            for (int i = 0; i < m3.length; i++) {
                for (int j = 0; j < m3[0].length; j++) {
                    int summe = 0;
                    for (int k = 0; k < m1[0].length; k++) {
                        summe += m1[i][k] * m2[k][j];
                    }
                    m3[i][j] = summe;
                }
            }
            return m3;
        } else {
            throw new IllegalArgumentException("Dimension passt nicht");
        }
    }

    public static boolean isSymmetric(int[][] matrix) {
        if (matrix.length != matrix[0].length) {
            return false;
        }
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < i; j++) {
                if (matrix[i][j] != matrix[j][i]) {
                    break;
                }
            }
        }
        return true;
    }
}
