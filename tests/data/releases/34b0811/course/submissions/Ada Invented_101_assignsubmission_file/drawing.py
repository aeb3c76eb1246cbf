def draw(floor: set[tuple[int, int]], width: int, height: int) -> str:
    lines = []
    for y in range(height):
        lines.append("".join(" " if (x, y) in floor else "#" for x in range(width)))
    return "\n".join(lines)
