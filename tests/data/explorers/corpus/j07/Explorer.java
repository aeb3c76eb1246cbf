package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
  Maze lab;
  int sicht;
  char[][] k;

  public String exploreMaze(Maze z) {
    lab = z;
    sicht = 0;
    k = new char[z.height()][z.height()];
    erkunde(1, 1);
    String[] zeilen = new String[k.length];
    for (int i = 0; i < k.length; i++) zeilen[i] = new String(k[i]).replaceAll("[^ ]", "#");
    return String.join("\n", zeilen);
  }

  void erkunde(int x, int y) {
    k[y][x] = ' ';
    int[][] nachbarn = {{x, y + 1}, {x - 1, y}, {x, y - 1}, {x + 1, y}};
    for (int n = 3; n >= 0; n--) {
      if (lab.isWall(relativ(n))) continue;
      if (k[nachbarn[n][1]][nachbarn[n][0]] == ' ') continue;
      laufe(n);
      erkunde(nachbarn[n][0], nachbarn[n][1]);
      laufe((n + 2) % 4);
    }
  }

  int relativ(int n) { return (n - sicht + 5) % 4; }

  void laufe(int n) {
    lab.walk(relativ(n));
    sicht = n;
  }
}
