"""The `[[groups]]` and `[examples]` tables. Paths are relative to the config file."""

from typing import Annotated, Literal

from msgspec import Meta

from grader.config.section import Section

Kind = Literal["winding", "bushy", "straight", "braided", "rooms", "islands", "thick", "cave"]
Start = Literal["any", "dead-end", "facing-wall", "loop", "bridge"]


class Recipe(Section, frozen=True):
    """`count` mazes, as `grade maze generate` makes them from `seed`, `seed` + 1 and so on."""

    kind: Kind
    size: str
    start: Start = "any"
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    seed: Annotated[int, Meta(ge=0)] = 1


class Group(Section, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    weight: Annotated[float, Meta(gt=0, le=1e6)] = 1
    hidden: bool = False
    mazes: tuple[str, ...] = ()
    """Maze files, or folders of them."""
    generate: tuple[Recipe, ...] = ()

    def __post_init__(self) -> None:
        if not (self.mazes or self.generate):
            raise ValueError(f"the group `{self.name}` has no mazes; give it `mazes` or `generate`")


class Examples(Section, frozen=True):
    example01: str | None = None
    example02: str | None = None
