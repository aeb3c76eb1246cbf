import de.uniwue.gdp.labyrinth.Explorer;
import de.uniwue.gdp.labyrinth.examples.ExampleMaze;
import de.uniwue.gdp.labyrinth.model.Maze;
import java.io.File;
import java.nio.file.Files;

/** A counting maze in the student's process, without even JUnit. Written for the enum form. */
public class Harness extends ExampleMaze {
    private final int[] walked;
    private int place;
    private int heading = 2;

    Harness(String text) {
        super(text.replace("\n", "").toCharArray(), text.indexOf('\n'));
        walked = new int[2 * text.length()];
        place = width() + 1;
    }

    @Override
    public void walk(Maze.Direction direction) {
        super.walk(direction);
        heading = (heading + direction.ordinal() + 3) % 4;
        int next = place + new int[] {-width(), 1, width(), -1}[heading];
        // Four everywhere spares the baseline the search for the start corridor.
        if (++walked[2 * Math.min(place, next) + heading % 2] > 4) {
            throw new IllegalStateException("walked too often");
        }
        place = next;
    }

    public static void main(String[] arguments) throws Exception {
        int failed = 0;
        for (File file : new File(arguments[0]).listFiles()) {
            String expected = Files.readString(file.toPath()).strip();
            try {
                String map = new Explorer().exploreMaze(new Harness(expected));
                failed += map.strip().equals(expected) ? 0 : 1;
            } catch (RuntimeException crash) {
                failed++;
            }
        }
        System.exit(failed);
    }
}
