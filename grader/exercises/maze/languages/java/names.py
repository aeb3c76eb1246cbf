"""The full names of the library's types, in a course's own package."""

from grader.config.maze import JAVA_PACKAGE


def full_name(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def maze_type(package: str) -> str:
    return full_name(package, "model.Maze")


def library_types(package: str) -> tuple[str, ...]:
    examples = (full_name(package, f"examples.{name}") for name in ("Examples", "ExampleMaze"))
    return maze_type(package), *examples


def moved_to(package: str, source: str) -> str:
    """One of our own sources, which are written in the default package."""
    declaration = f"package {package};\n\n" if package else ""
    # The course's package may itself begin with the default one.
    pieces = source.replace("\r\n", "\n").split(f"package {JAVA_PACKAGE};\n\n")
    return declaration.join(p.replace(f"{JAVA_PACKAGE}.", full_name(package, "")) for p in pieces)
