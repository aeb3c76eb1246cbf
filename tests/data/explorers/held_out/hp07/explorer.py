from collections import deque

from labyrinth import Direction

NACHBARN = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Explorer:
    def route(self, start):
        """Kürzester Weg zu einem Feld, auf dem wir noch nicht waren."""
        schlange = deque([(start, [])])
        gesehen = {start}
        while schlange:
            feld, weg = schlange.popleft()
            if feld not in self.besucht:
                return weg
            for h, (dx, dy) in enumerate(NACHBARN):
                n = (feld[0] + dx, feld[1] + dy)
                if n in self.offen and n not in gesehen:
                    gesehen.add(n)
                    schlange.append((n, weg + [h]))
        return []

    def explore_maze(self, maze):
        hier, blick = (1, 1), 2
        self.offen = {hier}
        self.besucht = set()
        while True:
            self.besucht.add(hier)
            for d in Direction:
                dx, dy = NACHBARN[(blick + d - 1) % 4]
                if not maze.is_wall(d):
                    self.offen.add((hier[0] + dx, hier[1] + dy))
            weg = self.route(hier)
            if not weg:
                break
            for h in weg:
                maze.walk(Direction((h - blick + 1) % 4))
                blick = h
                hier = (hier[0] + NACHBARN[h][0], hier[1] + NACHBARN[h][1])
        bild = [["#" for _ in range(maze.width())] for _ in range(maze.height())]
        for x, y in self.offen:
            bild[y][x] = " "
        return "\n".join(map("".join, bild))
