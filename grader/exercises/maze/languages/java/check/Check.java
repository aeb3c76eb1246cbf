package de.uniwue.gdp.labyrinth;

import mazegrader.check.SelfCheck;

/** Checks your Explorer on every public maze. / Testet ihn in jedem Irrgarten des Kits. */
public class Check {
    /** Optional: a maze's name, file or code, and --lang en or --lang de. */
    public static void main(String... arguments) {
        System.exit(SelfCheck.run(arguments));
    }
}
