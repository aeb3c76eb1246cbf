package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
  int spalte = 1;
  int zeile = 1;
  int blick = 2;
  boolean[][] weg;
  static int[] drehung = {1, 3, 0, 2};
  static Maze.Direction[] seiten = {
    Maze.Direction.RIGHT, Maze.Direction.LEFT, Maze.Direction.AHEAD, Maze.Direction.BACK
  };

  // baut die Ausgabe zusammen
  String alsText(Maze m) {
    String text = "";
    int a = 0;
    while (a < m.height()) {
      for (int b = 0; b < m.width(); b++) text += weg[b][a] ? " " : "#";
      if (a != m.height() - 1) {
        text += "\n";
      }
      a++;
    }
    return text;
  }

  void schritt(Maze m, int wahl) {
    m.walk(seiten[wahl]);
    blick = (blick + drehung[wahl]) % 4;
    zeile += blick == 2 ? 1 : blick == 0 ? -1 : 0;
    spalte += blick == 1 ? 1 : blick == 3 ? -1 : 0;
  }

  public String exploreMaze(Maze m) {
    weg = new boolean[m.width()][m.height()];
    while (true) {
      weg[spalte][zeile] = true;
      int wahl = -1;
      int offen = 0;
      int benutzt = 0;
      int voll = 0;
      for (int n = 0; n < seiten.length; n++) {
        if (m.isWall(seiten[n])) continue;
        offen++;
        if (m.marks(seiten[n]) > 0) {
          benutzt++;
        }
        if (n < 3 && (wahl == -1 || m.marks(seiten[n]) < m.marks(seiten[wahl]))) {
          wahl = n;
        }
      }
      if (wahl == -1) {
        wahl = 3;
      }
      // Platz
      if (offen >= 3) {
        if (benutzt > 0 && m.marks(Maze.Direction.BACK) == 0) {
          wahl = 3;
        }
        m.mark(Maze.Direction.BACK);
        for (Maze.Direction s : seiten) if (m.marks(s) == 2) voll++;
        if (voll == offen) return alsText(m);
        m.mark(seiten[wahl]);
      }
      schritt(m, wahl);
    }
  }
}
