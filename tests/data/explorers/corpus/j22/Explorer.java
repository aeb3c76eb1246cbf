package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {

    // rekursiv: alle Nachbarn besuchen
    public String exploreMaze(Maze z) {
        char[][] karte = new char[z.height()][z.width()];
        fuelle(z, karte, 1, 1);
        String ausgabe = "";
        for (int i = 0; i < karte.length; i++) {
            ausgabe += String.copyValueOf(karte[i]) + "\n";
        }
        return ausgabe;
    }

    private void fuelle(Maze z, char[][] karte, int x, int y) {
        karte[y][x] = ' ';
        for (int richtung = 0; richtung < 3; richtung++) {
            if (istFrei(z, richtung)) {
                z.walk(richtung);
                fuelle(z, karte, x, y);
                z.walk(Maze.Direction.BACK);
            }
        }
    }

    private boolean istFrei(Maze z, int richtung) {
        return !istWand(z, richtung);
    }

    private boolean istWand(Maze z, int richtung) {
        return !istFrei(z, richtung);
    }
}
