import java.util.*;

public class SearchTree {
    static class Knoten {
        int wert;
        Knoten links;
        Knoten rechts;
    }

    Knoten wurzel = null;
    int anzahl = 0;
    int hoehe = 0;
    List<Integer> ausgabe = new ArrayList<>();

    public void insert(int x) {
        Knoten vater = null;
        Knoten akt = wurzel;
        int tiefe = 0;
        while (akt != null) {
            if (akt.wert == x) {
                return;
            }
            vater = akt;
            akt = x < akt.wert ? akt.links : akt.rechts;
            tiefe++;
        }
        Knoten neu = new Knoten();
        neu.wert = x;
        if (vater == null) wurzel = neu;
        else if (x < vater.wert) vater.links = neu;
        else vater.rechts = neu;
        anzahl++;
        if (tiefe > hoehe) hoehe = tiefe;
    }

    public boolean contains(int x) {
        Knoten k = wurzel;
        while (k != null) {
            if (k.wert == x) return true;
            if (k.wert > x) k = k.links;
            else k = k.rechts;
        }
        return false;
    }

    public int size() {
        return anzahl;
    }

    public int height() {
        return hoehe;
    }

    public List<Integer> toList() {
        ausgabe = new ArrayList<>();
        if (wurzel != null) durchlauf(wurzel);
        return ausgabe;
    }

    void durchlauf(Knoten k) {
        if (k.links != null) durchlauf(k.links);
        ausgabe.add(k.wert);
        if (k.rechts != null) durchlauf(k.rechts);
    }
}
