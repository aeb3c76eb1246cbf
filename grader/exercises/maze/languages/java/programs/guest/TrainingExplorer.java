import de.uniwue.gdp.labyrinth.model.Maze;

/** Makes the guest load what a run needs, for its class archive. */
public class TrainingExplorer {
    public String exploreMaze(Maze maze) {
        String text = Training.use(maze.width());
        maze.mark(Maze.Direction.LEFT);
        maze.walk(Maze.Direction.BACK);
        return text;
    }
}
