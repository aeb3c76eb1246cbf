from labyrinth import Direction


class Explorer:
    def try_walk(self, maze, k):
        try:
            maze.walk(Direction((k - self.k + 1) % 4))
        except ValueError:
            return False
        self.k = k
        return True

    def explore_maze(self, maze):
        self.k = 2
        w = maze.width() + 1
        buf = list(("#" * (w - 1) + "\n") * maze.height())
        jump = (-w, 1, w, -1)
        i = w + 1
        buf[i] = " "
        crumbs = []
        k = 0
        while k < 4 or crumbs:
            if k == 4:
                k = crumbs.pop()
                self.try_walk(maze, k ^ 2)
                i -= jump[k]
                k += 1
            elif buf[i + jump[k]] == "#" and self.try_walk(maze, k):
                i += jump[k]
                buf[i] = " "
                crumbs.append(k)
                k = 0
            else:
                k += 1
        return "".join(buf)
