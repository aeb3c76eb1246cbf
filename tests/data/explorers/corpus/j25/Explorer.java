package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Objects;
import java.util.stream.Stream;

public final class Explorer {

    private enum State { PATH, JUNCTION, DONE }

    private Maze maze;
    private int x;
    private int y;
    private int dx;
    private int dy;
    private boolean[][] floor;

    public String exploreMaze(Maze z) {
        maze = Objects.requireNonNull(z);
        floor = new boolean[z.height()][z.width()];
        x = y = dy = 1;
        dx = 0;
        floor[y][x] = true;
        State state = State.PATH;
        while (state != State.DONE) {
            state = state == State.PATH ? step(exits().findFirst().get()) : decide();
        }
        StringBuilder picture = new StringBuilder();
        Stream.of(floor).forEach(row -> {
            for (boolean open : row) {
                picture.append(open ? ' ' : '#');
            }
            picture.append("\r\n");
        });
        return picture.toString();
    }

    private Stream<Direction> exits() {
        return Stream.of(Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK)
                .filter(d -> !maze.isWall(d));
    }

    private State decide() {
        long marked = exits().filter(d -> maze.marks(d) > 0).count();
        maze.mark(Direction.BACK);
        Direction exit = exits().reduce((a, b) -> maze.marks(b) < maze.marks(a) ? b : a).get();
        if (marked > 0 && maze.marks(Direction.BACK) == 1) {
            exit = Direction.BACK;
        } else if (maze.marks(exit) > 1) {
            return State.DONE;
        }
        maze.mark(exit);
        return step(exit);
    }

    private State step(Direction d) {
        maze.walk(d);
        if (d == Direction.LEFT || d == Direction.RIGHT) {
            int swap = dx;
            dx = dy;
            dy = -swap;
        }
        if (d == Direction.RIGHT || d == Direction.BACK) {
            dx *= -1;
            dy *= -1;
        }
        floor[y += dy][x += dx] = true;
        return exits().count() > 2 ? State.JUNCTION : State.PATH;
    }
}
