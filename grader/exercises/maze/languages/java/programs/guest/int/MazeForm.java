package mazegrader.guest;

import de.uniwue.gdp.labyrinth.model.Maze;

/** The stand-in as a Maze of the int form. */
final class MazeForm implements Maze {
    private final StandIn standIn;

    MazeForm(StandIn standIn) {
        this.standIn = standIn;
    }

    @Override public int width() { return standIn.width(); }
    @Override public int height() { return standIn.height(); }
    @Override public boolean isWall(int direction) { return standIn.isWall(direction); }
    @Override public void walk(int direction) { standIn.walk(direction); }
    @Override public void mark(int direction) { standIn.mark(direction); }
    @Override public int marks(int direction) { return standIn.marks(direction); }
}
