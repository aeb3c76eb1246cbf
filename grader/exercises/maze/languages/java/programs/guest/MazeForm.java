package mazegrader.guest;

import de.uniwue.gdp.labyrinth.model.Maze;

/** The stand-in as a Maze. library.py derives the int form. */
final class MazeForm implements Maze {
    private final StandIn standIn;

    MazeForm(StandIn standIn) {
        this.standIn = standIn;
    }

    @Override public int width() { return standIn.width(); }
    @Override public int height() { return standIn.height(); }
    @Override public boolean isWall(Direction direction) { return standIn.isWall(direction.ordinal()); }
    @Override public void walk(Direction direction) { standIn.walk(direction.ordinal()); }
    @Override public void mark(Direction direction) { standIn.mark(direction.ordinal()); }
    @Override public int marks(Direction direction) { return standIn.marks(direction.ordinal()); }
}
