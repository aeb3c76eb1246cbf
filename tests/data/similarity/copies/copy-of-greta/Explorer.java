package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

/** Explores a labyrinth. */
public class Explorer
{
	private char[][] grid;
	private String compass;
	private int row, column;

	/** Moves one cell and updates the position. */
	private void advance(final Maze labyrinth, final int way)
	{
		labyrinth.walk(way);
		int quarterTurns = (3 + way) % 4;
		this.compass = this.compass.substring(quarterTurns)
				+ this.compass.substring(0, quarterTurns);
		switch (this.compass.charAt(0))
		{
			case 'd':
				this.row++;
				break;
			case 'l':
				this.column--;
				break;
			case 'u':
				this.row--;
				break;
			case 'r':
				this.column++;
				break;
		}
		System.out.println("now at " + this.column + ", " + this.row);
		this.grid[this.row][this.column] = ' ';
	}

	private int leastUsed(final Maze labyrinth)
	{
		int best = 0;
		int lowest = 9999;
		for (int side = 0; side <= 3; side++)
		{
			if (!labyrinth.isWall(side) && labyrinth.marks(side) < lowest)
			{
				lowest = labyrinth.marks(side);
				best = side;
			}
		}
		return best;
	}

	public String exploreMaze(final Maze labyrinth)
	{
		this.grid = new char[labyrinth.height()][labyrinth.width()];
		this.grid[1][1] = ' ';
		this.compass = "dlur";
		this.column = 1;
		this.row = 1;
		boolean done = false;
		while (!done)
		{
			if (atCrossing(labyrinth))
			{
				labyrinth.mark(Direction.BACK);
				int next = leastUsed(labyrinth);
				if (labyrinth.marks(next) >= 2)
					done = true;
				else
				{
					labyrinth.mark(next);
					advance(labyrinth, next);
				}
			}
			else
				advance(labyrinth, leastUsed(labyrinth));
		}
		StringBuilder picture = new StringBuilder();
		for (char[] line : this.grid)
			picture.append(new String(line).replace('\0', '#')).append('\n');
		return picture.toString();
	}

	private static boolean atCrossing(final Maze labyrinth)
	{
		int ways = 0;
		for (int side = 0; side <= 3; side++)
		{
			if (!labyrinth.isWall(side))
			{
				ways++;
			}
		}
		return ways > 2;
	}
}
