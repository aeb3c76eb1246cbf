package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    int posX = 1;
    int posY = 1;
    int richtung = 0; // Süden, dann im Uhrzeigersinn

    public String exploreMaze(Maze z) {
        char[][] karte = new char[z.width()][z.height()];
        int naechste = 0;
        do {
            karte[posX][posY] = ' ';
            int waende = 0;
            for (int i = 0; i < 4; i++) if (z.isWall(i)) waende++;
            if (waende >= 2) {
                naechste = 0;
                while (z.isWall(naechste)) naechste++;
            } else {
                naechste = kreuzung(z);
                if (naechste != -1) z.mark(naechste);
            }
            if (naechste != -1) {
                z.walk(naechste);
                richtung = (richtung + naechste + 3) % 4;
                if (richtung % 2 == 0) posY += 1 - richtung;
                else posX += richtung - 2;
                System.out.println("bin bei " + posX + ", " + posY);
            }
        } while (naechste != -1);
        String text = "";
        for (int y = 0; y < z.height(); y++) {
            for (int x = 0; x < z.width(); x++) text = text + (karte[x][y] == ' ' ? ' ' : '#');
            if (y != z.height() - 1) text = text + "\n";
        }
        return text;
    }

    int kreuzung(Maze z) {
        boolean neu = z.marks(0) == 0 && z.marks(1) == 0 && z.marks(2) == 0 && z.marks(3) == 0;
        boolean eingangLeer = z.marks(3) == 0;
        z.mark(3);
        if (neu) return z.isWall(2) ? 1 : 2;
        if (eingangLeer) return 3;
        for (int i = 0; i < 4; i++) {
            if (!z.isWall(i) && z.marks(i) < 2) return i;
        }
        return -1;
    }
}
