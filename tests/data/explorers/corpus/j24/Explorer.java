package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

/*
 * Abgabe Blatt 9
 */
public class Explorer {

	private int xPos = 1, yPos = 1, ausrichtung = 1; // 1 Sueden, 2 Westen, 3 Norden, 4 Osten
	private String[] karte;

	public String exploreMaze(Maze z) {
		karte = new String[z.height()];
		for (int i = 0; i < z.height(); i++) {
			karte[i] = "";
			while (karte[i].length() < z.width()) karte[i] += "#";
		}
		boolean ende = false;
		while (ende != true) {
			int anzahl = 0;
			int summe = 0;
			int gewaehlt = 3;
			int kleinste = Integer.MAX_VALUE;
			for (int i = 0; i < 3; i++) {
				if (z.isWall(i) != true) {
					anzahl += 1;
					summe += z.marks(i);
					if (z.marks(i) <= kleinste) {
						kleinste = z.marks(i);
						gewaehlt = i;
					}
				}
			}
			if (anzahl == 0) {
				// Sackgasse
				bewege(z, 3);
			} else if (anzahl == 1 || z.isWall(3)) {
				eintragen();
				bewege(z, gewaehlt);
			} else {
				eintragen();
				z.mark(3);
				if (summe > 0 && z.marks(3) == 1) {
					z.mark(3);
					bewege(z, 3);
				} else if (kleinste > 1) {
					ende = true;
				} else {
					z.mark(gewaehlt);
					bewege(z, gewaehlt);
				}
			}
		}
		return String.join("\n", karte);
	}

	private void eintragen() {
		karte[yPos] = karte[yPos].substring(0, xPos) + " " + karte[yPos].substring(xPos + 1);
	}

	private void bewege(Maze z, int wohin) {
		z.walk(wohin);
		ausrichtung += wohin - 1;
		if (ausrichtung < 1) ausrichtung += 4;
		if (ausrichtung > 4) ausrichtung -= 4;
		if (ausrichtung == 1) yPos += 1;
		if (ausrichtung == 2) xPos -= 1;
		if (ausrichtung == 3) yPos -= 1;
		if (ausrichtung == 4) xPos += 1;
	}
}
