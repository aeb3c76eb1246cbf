import java.util.Arrays;

/** Matrices are rectangular and have at least one row and one column. */
public class Matrix {
    public static int[] rowSums(int[][] m) {
        int[] sums = new int[m.length];
        for (int row = 0; row < m.length; row++) {
            sums[row] = Arrays.stream(m[row]).sum();
        }
        return sums;
    }

    public static int[][] transpose(int[][] m) {
        int[][] result = new int[m[0].length][m.length];
        for (int row = 0; row < m.length; row++) {
            for (int col = 0; col < m[row].length; col++) {
                result[col][row] = m[row][col];
            }
        }
        return result;
    }

    /** IllegalArgumentException if the sizes do not fit. */
    public static int[][] multiply(int[][] a, int[][] b) {
        if (a[0].length != b.length) {
            throw new IllegalArgumentException("sizes do not fit");
        }
        int[][] result = new int[a.length][b[0].length];
        for (int row = 0; row < a.length; row++) {
            for (int col = 0; col < b[0].length; col++) {
                for (int k = 0; k < b.length; k++) {
                    result[row][col] += a[row][k] * b[k][col];
                }
            }
        }
        return result;
    }

    public static boolean isSymmetric(int[][] m) {
        return Arrays.deepEquals(m, transpose(m));
    }
}
