package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer
{
    public String exploreMaze(Maze z)
    {
        String[][] plan = new String[z.height()][z.width()];
        int px = 1;
        int py = 1;
        int richtung = bestimme(z);
        while (richtung != 4)
        {
            plan[py][px] = " ";
            z.walk(richtung);
            switch (richtung)
            {
                case Maze.Direction.LEFT:
                    px = px + 1;
                    break;
                case Maze.Direction.RIGHT:
                    px = px - 1;
                    break;
                case Maze.Direction.AHEAD:
                    py = py + 1;
                    break;
                case Maze.Direction.BACK:
                    py = py - 1;
                    break;
            }
            richtung = bestimme(z);
        }
        String text = "";
        for (int a = 0; a < z.height(); a++)
        {
            for (int b = 0; b < z.width(); b++)
            {
                text = text.concat(plan[a][b] == null ? "#" : plan[a][b]);
            }
            text = text.concat("\n");
        }
        return text;
    }

    public int bestimme(Maze z)
    {
        int wege = 0, alle = 0, kandidat = 3;
        int i = 2;
        while (i >= 0)
        {
            if (!z.isWall(i))
            {
                wege++;
                alle += z.marks(i);
                if (kandidat == 3 || z.marks(i) < z.marks(kandidat)) kandidat = i;
            }
            i--;
        }
        if (wege < 2 || z.isWall(3)) return kandidat;
        z.mark(3);
        if (alle != 0 && z.marks(3) == 1) kandidat = 3;
        if (z.marks(kandidat) > 1) return 4;
        z.mark(kandidat);
        return kandidat;
    }
}
