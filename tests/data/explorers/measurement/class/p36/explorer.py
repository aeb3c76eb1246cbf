from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        zeilen = ["#" * maze.width()] * maze.height()
        r = 1
        s = 1
        schaut = "unten"
        fertig = False
        while not fertig:
            zeilen[r] = zeilen[r][:s] + " " + zeilen[r][s + 1:]
            wege = []
            if not maze.is_wall(Direction.RIGHT):
                wege.append(Direction.RIGHT)
            if not maze.is_wall(Direction.LEFT):
                wege.append(Direction.LEFT)
            if not maze.is_wall(Direction.AHEAD):
                wege.append(Direction.AHEAD)
            if not maze.is_wall(Direction.BACK):
                wege.append(Direction.BACK)
            wohin = wege[0]
            if len(wege) > 2:
                marken = 0
                for w in wege:
                    marken = marken + maze.marks(w)
                maze.mark(Direction.BACK)
                if marken > 0 and maze.marks(Direction.BACK) == 1:
                    wohin = Direction.BACK
                elif marken > 0:
                    kleinste = 1000
                    for w in wege:
                        if maze.marks(w) < kleinste:
                            kleinste = maze.marks(w)
                            wohin = w
                    if kleinste >= 2:
                        fertig = True
                        continue
                maze.mark(wohin)
            maze.walk(wohin)
            if schaut == "unten":
                if wohin == Direction.LEFT:
                    s, schaut = s + 1, "rechts"
                elif wohin == Direction.RIGHT:
                    s, schaut = s - 1, "links"
                elif wohin == Direction.BACK:
                    r, schaut = r - 1, "oben"
                else:
                    r = r + 1
            elif schaut == "oben":
                if wohin == Direction.LEFT:
                    s, schaut = s - 1, "links"
                elif wohin == Direction.RIGHT:
                    s, schaut = s + 1, "rechts"
                elif wohin == Direction.BACK:
                    r, schaut = r + 1, "unten"
                else:
                    r = r - 1
            elif schaut == "links":
                if wohin == Direction.LEFT:
                    r, schaut = r + 1, "unten"
                elif wohin == Direction.RIGHT:
                    r, schaut = r - 1, "oben"
                elif wohin == Direction.BACK:
                    s, schaut = s + 1, "rechts"
                else:
                    s = s - 1
            if schaut == "rechts":
                if wohin == Direction.LEFT:
                    r, schaut = r - 1, "oben"
                elif wohin == Direction.RIGHT:
                    r, schaut = r + 1, "unten"
                elif wohin == Direction.BACK:
                    s, schaut = s - 1, "links"
                else:
                    s = s + 1
        return "\n".join(zeilen) + "\n"
