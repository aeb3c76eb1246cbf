import java.util.Arrays;

public class Matrix {
    private static int[] column(int[][] grid, int c) {
        int[] col = new int[grid.length];
        for (int r = 0; r < grid.length; r++) col[r] = grid[r][c];
        return col;
    }

    private static int dot(int[] u, int[] v) {
        int res = 0;
        for (int i = 0; i < u.length; i++) res += u[i] * v[i];
        return res;
    }

    public static int[] rowSums(int[][] grid) {
        int[] out = new int[grid.length];
        int index = 0;
        for (int[] line : grid) {
            int s = 0;
            for (int value : line) s += value;
            out[index++] = s;
        }
        return out;
    }

    public static int[][] transpose(int[][] grid) {
        int[][] out = new int[grid[0].length][];
        for (int c = 0; c < out.length; c++) out[c] = column(grid, c);
        return out;
    }

    public static int[][] multiply(int[][] x, int[][] y) {
        if (x[0].length != y.length) throw new IllegalArgumentException();
        int[][] out = new int[x.length][y[0].length];
        for (int r = 0; r < x.length; r++)
            for (int c = 0; c < y[0].length; c++)
                out[r][c] = dot(x[r], column(y, c));
        return out;
    }

    public static boolean isSymmetric(int[][] grid) {
        for (int r = 0; r < grid.length; r++) {
            if (grid[r] != column(grid, r)) return false;
        }
        return true;
    }
}
