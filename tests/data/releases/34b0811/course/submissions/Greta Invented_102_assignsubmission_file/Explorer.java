package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {

    int posX;
    int posY;
    String himmel;
    char[][] feld;

    public String exploreMaze(Maze z) {
        posX = 1;
        posY = 1;
        himmel = "SWNO";
        feld = new char[z.height()][z.width()];
        feld[1][1] = ' ';
        boolean fertig = false;
        while (!fertig) {
            if (istPlatz(z)) {
                z.mark(Maze.Direction.BACK);
                // immer dahin, wo ich am seltensten war
                int ausgang = wenigsteMarkierungen(z);
                if (z.marks(ausgang) > 1) {
                    fertig = true;
                } else {
                    z.mark(ausgang);
                    laufe(z, ausgang);
                }
            } else {
                laufe(z, wenigsteMarkierungen(z));
            }
        }
        StringBuilder ausgabe = new StringBuilder();
        for (char[] zeile : feld) {
            ausgabe.append(new String(zeile).replace('\0', '#')).append("\n");
        }
        return ausgabe.toString();
    }

    boolean istPlatz(Maze z) {
        int offen = 0;
        for (int i = 0; i <= 3; i++) {
            if (z.isWall(i) == false) offen = offen + 1;
        }
        return offen >= 3;
    }

    int wenigsteMarkierungen(Maze z) {
        int minimum = 1000;
        int ausgang = 0;
        for (int i = 0; i <= 3; i++) {
            if (z.isWall(i) == false && z.marks(i) < minimum) {
                minimum = z.marks(i);
                ausgang = i;
            }
        }
        return ausgang;
    }

    void laufe(Maze z, int richtung) {
        z.walk(richtung);
        // der erste Buchstabe ist meine Blickrichtung
        int drehen = (richtung + 3) % 4;
        himmel = himmel.substring(drehen) + himmel.substring(0, drehen);
        switch (himmel.charAt(0)) {
            case 'N': posY--; break;
            case 'O': posX++; break;
            case 'S': posY++; break;
            case 'W': posX--; break;
        }
        feld[posY][posX] = ' ';
    }
}
