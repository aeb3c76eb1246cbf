package de.uniwue.gdp.labyrinth;

class Karte {
    private final char[][] felder;

    Karte(int breite, int hoehe) {
        felder = new char[hoehe][breite];
        for (int y = 0; y < hoehe; y++) {
            for (int x = 0; x < breite; x++) {
                boolean rand = x == 0 || y == 0 || x == breite - 1 || y == hoehe - 1;
                felder[y][x] = rand ? '#' : '?';
            }
        }
    }

    void setze(int x, int y, boolean wand) {
        felder[y][x] = wand ? '#' : ' ';
    }

    @Override
    public String toString() {
        String[] zeilen = new String[felder.length];
        for (int y = 0; y < zeilen.length; y++) {
            zeilen[y] = String.valueOf(felder[y]);
        }
        return String.join("\n", zeilen);
    }
}
