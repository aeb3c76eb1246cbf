from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        sketch = {(1, 1)}
        x, y, dx, dy = 1, 1, 0, 1
        been_here = False
        while True:
            sides = sorted((d for d in Direction if not maze.is_wall(d)), key=maze.marks)
            if been_here and maze.marks(Direction.BACK) == 1:
                side = Direction.BACK
            else:
                side = sides[0]
            if maze.marks(side) >= 2:
                break
            maze.mark(side)
            maze.walk(side)
            maze.mark(Direction.BACK)
            dx, dy = [(dy, -dx), (dx, dy), (-dy, dx), (-dx, -dy)][side]
            x, y = x + dx, y + dy
            been_here = (x, y) in sketch
            sketch.add((x, y))
            print(f"-> {side.name:5} now at {x},{y}", "(again)" * been_here)
        answer = self.render(sketch, maze.width(), maze.height())
        print(answer)
        return answer

    def render(self, sketch, width, height):
        if height == 0:
            return ""
        last = "".join(" " if (x, height - 1) in sketch else "#" for x in range(width))
        return self.render(sketch, width, height - 1) + last + "\n"
