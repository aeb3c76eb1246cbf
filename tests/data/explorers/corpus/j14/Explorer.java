package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.HashMap;

public class Explorer {
    HashMap<String, Character> felder = new HashMap<>();
    int x, y;
    int blick = 2;

    public String exploreMaze(Maze z) {
        // Start links oben, x zaehlt von rechts
        x = z.width() - 2;
        y = 1;
        felder.put(x + "/" + y, ' ');
        while (zug(z)) {
            felder.put(x + "/" + y, ' ');
        }
        StringBuilder karte = new StringBuilder();
        for (int j = 0; j < z.height(); j++) {
            for (int i = 0; i < z.width(); i++) {
                karte.append(felder.getOrDefault(i + "/" + j, '#'));
            }
            karte.append("\n");
        }
        return karte.toString().trim();
    }

    boolean zug(Maze z) {
        String offen = "";
        for (int i = 0; i < 4; i++) if (!z.isWall(i)) offen += i;
        int r = offen.charAt(0) - '0';
        if (offen.length() > 2) {
            z.mark(3);
            if (z.marks(3) == 1 && z.marks(0) + z.marks(1) + z.marks(2) > 0) {
                r = 3;
            } else {
                for (char c : offen.toCharArray()) if (z.marks(c - '0') < z.marks(r)) r = c - '0';
                if (z.marks(r) >= 2) return false;
            }
            z.mark(r);
        }
        z.walk(r);
        blick = (blick + r + 3) % 4;
        if (blick % 2 == 0) y += blick - 1;
        else x += blick - 2;
        return true;
    }
}
