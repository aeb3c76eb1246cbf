package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
	private static final Direction[] DIRS = { Direction.RIGHT, Direction.LEFT, Direction.AHEAD, Direction.BACK };
	private static final int[] TURN = { 1, 3, 0, 2 };

	public String exploreMaze(Maze z) {
		boolean[][] isPath = new boolean[z.width()][z.height()];
		int posX = 1, posY = 1, view = 2;
		boolean done = false;
		while (!done) {
			isPath[posX][posY] = true;
			int exits = 0, withTwo = 0, withAny = 0, best = -1;
			for (int i = 0; i < DIRS.length; i++) {
				if (!z.isWall(DIRS[i])) {
					exits++;
					if (z.marks(DIRS[i]) > 0) withAny++;
					if (i < 3 && (best == -1 || z.marks(DIRS[i]) < z.marks(DIRS[best]))) best = i;
				}
			}
			if (best == -1) best = 3;
			if (exits > 2) {
				if (withAny > 0 && z.marks(Direction.BACK) == 0) best = 3;
				z.mark(Direction.BACK);
				for (Direction d : DIRS) {
					if (z.marks(d) == 2) withTwo++;
				}
				done = withTwo == exits;
				z.mark(DIRS[best]);
			}
			if (!done) {
				z.walk(DIRS[best]);
				view = (view + TURN[best]) & 3;
				posX += view == 1 ? 1 : view == 3 ? -1 : 0;
				posY += view == 2 ? 1 : view == 0 ? -1 : 0;
			}
		}
		String ret = "";
		for (int j = 0; j < z.height(); j++) {
			for (int i = 0; i < z.width(); i++) {
				ret += isPath[i][j] ? ' ' : '#';
			}
			if (j != z.height() - 1) ret += '\n';
		}
		return ret;
	}
}
