package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import static de.uniwue.gdp.labyrinth.model.Maze.Direction.*;

public class Explorer {
	static Maze lab;
	static String[][] plan;
	static String richtung;
	static int posX, posY;

	public String exploreMaze(Maze z) {
		lab = z;
		plan = new String[z.height()][z.width()];
		richtung = "S";
		posX = 1;
		posY = 1;
		boolean fertig = false;

		while (!fertig) {
			plan[posY][posX] = " ";
			if (anzahlWege() > 2) {
				fertig = kreuzung();
			} else {
				if (!z.isWall(LEFT)) laufen(LEFT);
				else if (!z.isWall(AHEAD)) laufen(AHEAD);
				else if (!z.isWall(RIGHT)) laufen(RIGHT);
				else laufen(BACK);
			}
		}

		String s = "";
		for (int a = 0; a < z.height() - 1; a++) {
			for (int b = 0; b < z.width(); b++) {
				if (plan[a][b] == null) plan[a][b] = "#";
				s = s + plan[a][b];
			}
			s = s + "/n";
		}
		return s;
	}

	static int anzahlWege() {
		int n = 4;
		for (Maze.Direction r : Maze.Direction.values()) {
			if (lab.isWall(r)) n--;
		}
		return n;
	}

	// gibt true zurueck wenn alles erkundet ist
	static boolean kreuzung() {
		boolean neu = lab.marks(LEFT) + lab.marks(AHEAD) + lab.marks(RIGHT) + lab.marks(BACK) == 0;
		boolean neuerWeg = lab.marks(BACK) == 0;
		lab.mark(BACK);
		if (!neu && neuerWeg) {
			lab.mark(BACK);
			laufen(BACK);
			return false;
		}
		for (int k = 0; k < 2; k++) {
			for (Maze.Direction r : Maze.Direction.values()) {
				if (!lab.isWall(r) && lab.marks(r) == k) {
					laufen(r);
					lab.mark(r);
					return false;
				}
			}
		}
		return true;
	}

	static void laufen(Maze.Direction r) {
		lab.walk(r);
		if (richtung.equals("N")) {
			if (r == LEFT) richtung = "W";
			if (r == RIGHT) richtung = "O";
			if (r == BACK) richtung = "S";
		} else if (richtung.equals("S")) {
			if (r == LEFT) richtung = "O";
			if (r == RIGHT) richtung = "W";
			if (r == BACK) richtung = "N";
		} else if (richtung.equals("O")) {
			if (r == LEFT) richtung = "N";
			if (r == RIGHT) richtung = "S";
			if (r == BACK) richtung = "W";
		} else {
			if (r == LEFT) richtung = "S";
			if (r == RIGHT) richtung = "N";
		}
		if (richtung.equals("N")) posY--;
		if (richtung.equals("S")) posY++;
		if (richtung.equals("O")) posX++;
		if (richtung.equals("W")) posX--;
	}
}
