"""Options that several sub-commands have."""

from collections.abc import Callable
from pathlib import Path

import click

# What cannot be read is named where it is opened, with the cause.
PATH = click.Path(path_type=Path, readable=False)
Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def folder_option(flag: str, meaning: str, default: str | None = "reports") -> Decorator:
    return click.option(
        flag, type=PATH, default=default, show_default=True, metavar="DIR", help=meaning
    )


reports_option = folder_option("--reports", "The output folder of `grade PATH`.")
config_option = click.option(
    "--config",
    type=PATH,
    metavar="FILE",
    help="Default: ./grade.toml, else the built-in assignment.",
)
sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "landlock", "chroot", "docker", "none"]),
    default="auto",
    help="Default: auto, which is landlock, else chroot, else docker. none protects nothing.",
)
