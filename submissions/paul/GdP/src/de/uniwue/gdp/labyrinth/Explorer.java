package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.examples.Examples;
import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {

	Maze lab = Examples.example01(); // zum Testen
	char[][] bild = new char[lab.height()][lab.width()];
	int blick = 0;

	public String exploreMaze(Maze z) {
		for (int i = 0; i < bild.length; i++)
			for (int j = 0; j < bild[i].length; j++)
				bild[i][j] = '#';
		suchen(1, 1);
		String erg = "";
		for (int i = 0; i < bild.length; i++)
			erg = erg + String.valueOf(bild[i]) + "\n";
		return erg;
	}

	void suchen(int zeile, int spalte) {
		bild[zeile][spalte] = ' ';
		probieren(zeile + 1, spalte, 0);
		probieren(zeile, spalte - 1, 1);
		probieren(zeile - 1, spalte, 2);
		probieren(zeile, spalte + 1, 3);
	}

	void probieren(int zeile, int spalte, int ziel) {
		if (bild[zeile][spalte] == ' ' || lab.isWall((5 + ziel - blick) % 4))
			return;
		lab.walk((5 + ziel - blick) % 4);
		blick = ziel;
		suchen(zeile, spalte);
		lab.walk((7 + ziel - blick) % 4);
		blick = (ziel + 2) % 4;
	}
}
