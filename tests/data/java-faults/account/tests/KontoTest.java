import static org.junit.Assert.*;

import org.junit.Test;

public class KontoTest {
    private final Konto konto = new Konto("Anna", 100);

    @Test
    public void neuesKonto() {
        assertEquals(0, konto.getStand());
        assertEquals(0, konto.getAnzahlBuchungen());
    }

    @Test
    public void einzahlenAddiert() {
        konto.einzahlen(50);
        konto.einzahlen(25);
        assertEquals(75, konto.getStand());
    }

    @Test
    public void negativeEinzahlung() {
        assertThrows(IllegalArgumentException.class, () -> konto.einzahlen(-5));
    }

    @Test
    public void einzahlungVonNull() {
        assertThrows(IllegalArgumentException.class, () -> konto.einzahlen(0));
    }

    @Test
    public void abhebenMitDeckung() {
        konto.einzahlen(50);
        assertTrue(konto.abheben(20));
        assertEquals(30, konto.getStand());
    }

    @Test
    public void abhebenBisZumDispo() {
        assertTrue(konto.abheben(100));
        assertEquals(-100, konto.getStand());
    }

    @Test
    public void abhebenUeberDenDispo() {
        assertFalse(konto.abheben(101));
        assertEquals(0, konto.getStand());
    }

    @Test
    public void ueberweisen() {
        Konto ziel = new Konto("Ben", 0);
        konto.einzahlen(80);
        assertTrue(konto.ueberweisen(ziel, 30));
        assertEquals(50, konto.getStand());
        assertEquals(30, ziel.getStand());
    }

    @Test
    public void ueberweisenOhneDeckung() {
        Konto ziel = new Konto("Ben", 0);
        assertFalse(konto.ueberweisen(ziel, 500));
        assertEquals("Ziel darf nichts erhalten", 0, ziel.getStand());
    }

    @Test
    public void nurErfolgreicheBuchungenZaehlen() {
        konto.einzahlen(10);
        konto.abheben(5);
        konto.abheben(999);
        assertEquals(2, konto.getAnzahlBuchungen());
    }

    @Test
    public void alsText() {
        konto.einzahlen(42);
        assertEquals("Anna: 42 EUR", konto.toString());
    }
}
