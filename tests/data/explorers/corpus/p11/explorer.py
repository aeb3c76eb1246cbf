from labyrinth import Direction

left = Direction.LEFT
right = Direction.RIGHT
ahead = Direction.AHEAD
back = Direction.BACK


class Explorer:
    def explore_maze(self, maze):
        result = []
        for a in range(0, maze.height()):
            result.append([])
            for b in range(0, maze.width()):
                result[a].append("#")
        x = 1
        y = 1
        rot = 180
        result[y][x] = " "
        while True:
            possible = []
            if not maze.is_wall(left): possible.append(left)
            if not maze.is_wall(right): possible.append(right)
            if not maze.is_wall(ahead): possible.append(ahead)
            if not maze.is_wall(back): possible.append(back)
            choice = possible[0]
            if len(possible) >= 3:
                marked = 0
                for p in possible:
                    if maze.marks(p) >= 1:
                        marked += 1
                maze.mark(back)
                if marked > 0 and maze.marks(back) == 1:
                    choice = back
                elif marked == len(possible):
                    # everything is marked, done
                    break
                else:
                    for p in possible:
                        if maze.marks(p) == 0:
                            choice = p
                maze.mark(choice)
            maze.walk(choice)
            if choice == left: rot -= 90
            if choice == right: rot += 90
            if choice == back: rot += 180
            rot = rot % 360
            if rot == 0: y -= 1
            if rot == 90: x += 1
            if rot == 180: y += 1
            if rot == 270: x -= 1
            result[y][x] = " "
        string = ""
        for a in result:
            for b in a:
                string += b
            string += "\n"
        return string
