import de.uniwue.gdp.labyrinth.Explorer;

public class Main {
    public static void main(String[] a) {
        Explorer.main(a);
        new java.util.Scanner(System.in).nextLine();
    }
}
