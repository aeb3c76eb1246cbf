package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

	public String exploreMaze(Maze z) {
		int b = z.width();
		int h = z.height();
		char[] feld = "#".repeat(b * h).toCharArray();
		int[] delta = { b, -1, -b, 1 };
		int index = b + 1;
		int blick = 0;
		int[] gesehen = new int[b * h * 4];

		// linke Hand immer an der Wand
		while (gesehen[index * 4 + blick]++ == 0) {
			feld[index] = ' ';
			if (!z.isWall(Direction.LEFT)) {
				z.walk(Direction.LEFT);
				blick += 3;
			} else if (!z.isWall(Direction.AHEAD)) {
				z.walk(Direction.AHEAD);
			} else if (!z.isWall(Direction.RIGHT)) {
				z.walk(Direction.RIGHT);
				blick += 1;
			} else {
				z.walk(Direction.BACK);
				blick += 2;
			}
			blick %= 4;
			index += delta[blick];
		}
		String ergebnis = "";
		for (int i = 0; i < h; i++) {
			ergebnis += new String(feld, i * b, b) + "\n";
		}
		return ergebnis;
	}
}
