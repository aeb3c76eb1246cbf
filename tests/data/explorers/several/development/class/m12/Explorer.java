package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    String richtung;
    int posX;
    int posY;
    String[][] feld;
    Maze m;

    public String exploreMaze(Maze z) {
        m = z;
        richtung = "S";
        posX = 0;
        posY = 0;
        feld = new String[z.width()][z.height()];

        while (true) {
            feld[posX][posY] = " ";
            boolean l = !m.isWall(Direction.LEFT);
            boolean v = !m.isWall(Direction.AHEAD);
            boolean r = !m.isWall(Direction.RIGHT);
            if ((l && v) || (v && r)) {
                if (posX == 1 && posY == 1) {
                    vor();
                    continue;
                }
                int ml = m.marks(Direction.LEFT);
                int mv = m.marks(Direction.AHEAD);
                int mr = m.marks(Direction.RIGHT);
                int mh = m.marks(Direction.BACK);
                m.mark(Direction.BACK);
                if (mh == 0 && ml + mv + mr > 0) {
                    m.mark(Direction.BACK);
                    zurueck();
                } else if (l && ml == 0) {
                    m.mark(Direction.LEFT);
                    links();
                } else if (v && mv == 0) {
                    m.mark(Direction.AHEAD);
                    vor();
                } else if (r && mr == 0) {
                    m.mark(Direction.LEFT);
                    rechts();
                } else if (l && ml == 1) {
                    m.mark(Direction.LEFT);
                    links();
                } else if (v && mv == 1) {
                    m.mark(Direction.AHEAD);
                    vor();
                } else if (r && mr == 1) {
                    m.mark(Direction.RIGHT);
                    rechts();
                } else {
                    break;
                }
            } else if (l) {
                links();
            } else if (v) {
                vor();
            } else if (r) {
                rechts();
            } else {
                zurueck();
            }
        }

        String s = "";
        for (int j = 0; j < m.height(); j++) {
            for (int i = 0; i < m.width(); i++) {
                s = s + feld[i][j];
            }
            s = s + "\n";
        }
        return s;
    }

    void vor() {
        m.walk(Direction.AHEAD);
        schritt();
    }

    void links() {
        m.walk(Direction.LEFT);
        if (richtung.equals("N")) richtung = "W";
        else if (richtung.equals("W")) richtung = "S";
        else if (richtung.equals("S")) richtung = "O";
        else if (richtung.equals("O")) richtung = "N";
        schritt();
    }

    void rechts() {
        m.walk(Direction.RIGHT);
        if (richtung.equals("N")) richtung = "O";
        else if (richtung.equals("O")) richtung = "S";
        else if (richtung.equals("S")) richtung = "W";
        else richtung = "N";
        schritt();
    }

    void zurueck() {
        m.walk(Direction.BACK);
        if (richtung.equals("N")) richtung = "S";
        else if (richtung.equals("S")) richtung = "N";
        else if (richtung.equals("O")) richtung = "W";
        else richtung = "O";
        schritt();
    }

    void schritt() {
        if (richtung.equals("N")) posY = posY - 1;
        if (richtung.equals("S")) posY = posY + 1;
        if (richtung.equals("O")) posX = posX + 1;
        if (richtung.equals("W")) posX = posX - 1;
    }
}
