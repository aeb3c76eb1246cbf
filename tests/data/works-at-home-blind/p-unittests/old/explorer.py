class Explorer:
    def explore_maze(self, maze)
        pass  # first try
