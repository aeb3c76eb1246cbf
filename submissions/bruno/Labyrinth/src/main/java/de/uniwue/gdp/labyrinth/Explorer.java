package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;

public class Explorer
{
	// Blickrichtung: 0 = Norden, 1 = Osten, 2 = Süden, 3 = Westen
	public static String exploreMaze(Maze z)
	{
		boolean[][] frei = new boolean[z.width()][z.height()];
		int x = 1, y = 1, blick = 2;
		frei[1][1] = true;

		while (true)
		{
			int ausgaenge = 0, summe = 0;
			for (int r = 0; r < 4; r++)
			{
				if (!z.isWall(r)) { ausgaenge++; summe += z.marks(r); }
			}

			int wahl = Maze.Direction.BACK;
			if (ausgaenge <= 2)
			{
				// Weg: einfach weiter, in der Sackgasse zurück
				for (int r = 0; r < 3; r++) if (!z.isWall(r)) wahl = r;
			}
			else
			{
				int hinten = z.marks(Maze.Direction.BACK);
				z.mark(Maze.Direction.BACK);
				if (summe == 0 || hinten > 0)
				{
					wahl = zufaelligerAusgang(z, 0);
					if (wahl < 0) wahl = zufaelligerAusgang(z, 1);
					if (wahl < 0) break; // überall zwei Markierungen
				}
				z.mark(wahl);
			}

			z.walk(wahl);
			blick = (blick + wahl + 3) % 4;
			if (blick == 0) y--;
			else if (blick == 1) x++;
			else if (blick == 2) y++;
			else x--;
			frei[x][y] = true;
		}

		String s = "";
		for (int j = 0; j < z.height(); j++)
		{
			for (int i = 0; i < z.width(); i++) s += frei[i][j] ? " " : "#";
			s += "\n";
		}
		return s;
	}

	// würfelt einen Ausgang mit genau so vielen Markierungen, sonst -1
	static int zufaelligerAusgang(Maze z, int anzahl)
	{
		ArrayList<Integer> liste = new ArrayList<>();
		for (int r = 0; r < 4; r++)
		{
			if (!z.isWall(r) && z.marks(r) == anzahl) liste.add(r);
		}
		if (liste.isEmpty()) return -1;
		return liste.get((int) (Math.random() * liste.size()));
	}
}
