from compass import Pose
from drawing import draw
from labyrinth import Direction, Examples, Maze

FORWARD = (Direction.AHEAD, Direction.RIGHT, Direction.LEFT)


class Finished(Exception):
    pass


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        pose = Pose()
        floor = {(pose.x, pose.y)}
        try:
            while True:
                turn = self.choose(maze)
                maze.walk(turn)
                pose.advance(turn)
                floor.add((pose.x, pose.y))
        except Finished:
            return draw(floor, maze.width(), maze.height())

    def choose(self, maze: Maze) -> Direction:
        ways = [d for d in FORWARD if not maze.is_wall(d)]
        if not ways:
            return Direction.BACK
        if len(ways) == 1 or maze.is_wall(Direction.BACK):
            return ways[0]
        turn = self.at_junction(maze, ways)
        maze.mark(turn)
        return turn

    def at_junction(self, maze: Maze, ways: list[Direction]) -> Direction:
        before = {d: maze.marks(d) for d in [*ways, Direction.BACK]}
        maze.mark(Direction.BACK)
        if not any(before.values()):
            return ways[0]
        if before[Direction.BACK] == 0:
            return Direction.BACK
        if all(maze.marks(d) > 1 for d in before):
            raise Finished
        return min(before, key=maze.marks)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
