import heapq
from labyrinth import Direction

VECTORS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Explorer:
    def explore_maze(self, maze):
        graph = {}
        me, nose = (1, 1), 2
        while True:
            if me not in graph:
                graph[me] = {}
                for h, (dx, dy) in enumerate(VECTORS):
                    if not maze.is_wall(Direction((h - nose + 1) % 4)):
                        graph[me][me[0] + dx, me[1] + dy] = h
            plan = self.dijkstra(graph, me)
            if plan is None:
                break
            for cell in plan:
                h = graph[me][cell]
                maze.walk(Direction((h - nose + 1) % 4))
                me, nose = cell, h
        art = [["#"] * maze.width() for _ in range(maze.height())]
        for x, y in graph:
            art[y][x] = " "
        return "\n".join("".join(a) for a in art)

    def dijkstra(self, graph, source):
        heap = [(0, source, [])]
        closed = set()
        while heap:
            cost, cell, plan = heapq.heappop(heap)
            if cell not in graph:
                return plan
            if cell in closed:
                continue
            closed.add(cell)
            for other in graph[cell]:
                heapq.heappush(heap, (cost + 1, other, plan + [other]))
        return None
