"""The maze on a page: pictures, panels and the replay."""
