import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class MatrixTest {
    private final int[][] wide = {{1, 2, 3}, {4, 5, 6}};

    private final int[][] square = {{1, 2}, {3, 4}};

    @Test
    void rowSumsSquare() {
        assertArrayEquals(new int[] {3, 7}, Matrix.rowSums(square));
    }

    @Test
    void rowSumsWide() {
        assertArrayEquals(new int[] {6, 15}, Matrix.rowSums(wide));
    }

    @Test
    void transposeSquare() {
        assertArrayEquals(new int[][] {{1, 3}, {2, 4}}, Matrix.transpose(square));
    }

    @Test
    void transposeWide() {
        assertArrayEquals(new int[][] {{1, 4}, {2, 5}, {3, 6}}, Matrix.transpose(wide));
    }

    @Test
    void multiplyByIdentity() {
        assertArrayEquals(square, Matrix.multiply(square, new int[][] {{1, 0}, {0, 1}}));
    }

    @Test
    void multiplySquare() {
        assertArrayEquals(new int[][] {{19, 22}, {43, 50}}, Matrix.multiply(square, new int[][] {{5, 6}, {7, 8}}));
    }

    @Test
    void multiplyRectangular() {
        assertArrayEquals(new int[][] {{14}, {32}}, Matrix.multiply(wide, new int[][] {{1}, {2}, {3}}));
    }

    @Test
    void multiplyRejectsWrongSizes() {
        assertThrows(IllegalArgumentException.class, () -> Matrix.multiply(wide, square));
    }

    @Test
    void symmetric() {
        assertTrue(Matrix.isSymmetric(new int[][] {{1, 7, 3}, {7, 4, 5}, {3, 5, 6}}));
    }

    @Test
    void notSymmetric() {
        assertFalse(Matrix.isSymmetric(new int[][] {{1, 7, 3}, {7, 4, 5}, {3, 0, 6}}));
    }

    @Test
    void wideIsNotSymmetric() {
        assertFalse(Matrix.isSymmetric(new int[][] {{1, 2, 3}, {2, 1, 3}}));
    }
}
