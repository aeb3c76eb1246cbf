import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class RekursionTest {
    @Test
    void potenzHochNull() {
        assertEquals(1L, Rekursion.potenz(7, 0));
    }

    @Test
    void potenzKlein() {
        assertEquals(81L, Rekursion.potenz(3, 4));
        assertEquals(32L, Rekursion.potenz(2, 5));
    }

    @Test
    void potenzGross() {
        assertEquals(1099511627776L, Rekursion.potenz(2, 40));
    }

    @Test
    void quersummeEinstellig() {
        assertEquals(7, Rekursion.quersumme(7));
    }

    @Test
    void quersummeMehrstellig() {
        assertEquals(15, Rekursion.quersumme(4821));
        assertEquals(6, Rekursion.quersumme(105));
    }

    @Test
    void binaerNull() {
        assertEquals("0", Rekursion.binaer(0));
    }

    @Test
    void binaerFuenf() {
        assertEquals("101", Rekursion.binaer(5));
    }

    @Test
    void binaerZwoelf() {
        assertEquals("1100", Rekursion.binaer(12));
    }

    @Test
    void sucheFindetJedesElement() {
        int[] a = {2, 3, 5, 8, 13, 21};
        for (int i = 0; i < a.length; i++) {
            assertEquals(i, Rekursion.suche(a, a[i]), "Suche nach " + a[i]);
        }
    }

    @Test
    void sucheFehlendesElement() {
        assertEquals(-1, Rekursion.suche(new int[] {2, 4, 6}, 5));
        assertEquals(-1, Rekursion.suche(new int[] {2, 4, 6}, 9));
    }

    @Test
    void sucheImLeerenFeld() {
        assertEquals(-1, Rekursion.suche(new int[0], 1));
    }
}
