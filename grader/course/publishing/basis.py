"""What a publication rests on, by content, and what of that has changed since."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.config.load import load_config
from grader.course.batch.order import (
    Call,
    Contents,
    Order,
    Role,
    contents_of,
    people_paths,
    seed_digest,
)
from grader.course.marking.lock import locked
from grader.course.marking.misnamed import meant_as
from grader.errors import InputError
from grader.exercises.registry import wanted_by
from grader.intake.collect import collect_hand_ins
from grader.messages import Lang
from grader.model.hand_in import HandIn


@dataclass(frozen=True)
class Basis:
    """Paths inside the course folder are relative to it, so that it can be moved or cloned."""

    folder: str
    """The course folder, absolute."""
    folder_from_out: str | None
    """The same, from the output folder, if that lies in it."""
    path: str
    config: str | None
    mazes: str | None
    sandbox: str
    lang: Lang | None
    own_files: tuple[str, ...]
    watched: dict[str, tuple[Role, Contents]]
    """Files and folders, whether they exist or not."""
    seed: str
    hand_ins: dict[str, str]
    """By id. Each begins with the digest of the sources."""
    timezone: str | None = None

    def course_folder(self, out: Path) -> Path:
        """Where the course is now: it has moved with the output folder, or has stayed behind."""
        if self.folder_from_out:
            around = (out.resolve() / self.folder_from_out).resolve()
            names = [name for name in (self.path, *self.watched) if not Path(name).is_absolute()]
            if any((around / name).exists() for name in names):
                return around
        return Path(self.folder)

    def call(self, out: Path) -> Call:
        """The call that made this publication, to be repeated from any folder, without retries."""
        folder = self.course_folder(out)
        config, mazes = (folder / name if name else None for name in (self.config, self.mazes))
        path = folder / self.path
        return Call(
            path, out, config, mazes, self.sandbox, self.lang, working_folder=folder, retry=False
        )


def basis_of(order: Order) -> Basis:
    call, folder = order.call, order.config.folder.resolve()

    def name(path: Path) -> str:
        # A link keeps its own name, as it may be pointed elsewhere.
        path = path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    out = order.out.resolve()
    people = people_paths(order.config).items()
    with locked(order.config.folder):
        watched = order.read | {path: (role, contents_of(path, role)) for path, role in people}
    return Basis(
        folder.as_posix(),
        Path(os.path.relpath(folder, out)).as_posix() if out.is_relative_to(folder) else None,
        name(call.path),
        name(call.config) if call.config else None,
        name(call.mazes) if call.mazes else None,
        call.sandbox,
        call.lang,
        tuple(map(name, order.own_files)),
        {name(path): content for path, content in watched.items()},
        order.seed,
        _digests(order.hand_ins),
        order.config.settings.course.timezone,
    )


def changes_since(basis: Basis, out: Path) -> list[str]:
    """A phrase for each, such as "the roster people.csv has changed"."""
    folder, changes = basis.course_folder(out), []
    with locked(folder):
        for name, (role, then) in basis.watched.items():
            for file, state in _differences(then, contents_of(folder / name, role)):
                changes.append(f"the {role} {Path(name, file)} {state}")
            if role == "decision file" and Path(name).suffix:
                changes += [f"the {role} {each.name} is new" for each in meant_as(folder / name)]
    if basis.seed and (now := seed_digest(folder)) != basis.seed:
        changes.append(f"the secret seed {'has changed' if now else 'is gone'}")
    try:
        ignore = [out, *(folder / name for name in basis.own_files)]
        wanted = wanted_by(load_config(basis.call(out).config, folder))
        hand_ins = _digests(collect_hand_ins(folder / basis.path, wanted, ignore=ignore))
    except InputError as error:
        return [*changes, f"the hand-ins are gone ({error})"]
    changes += [
        f"the hand-in {key} {state}" for key, state in _differences(basis.hand_ins, hand_ins)
    ]
    return list(dict.fromkeys(changes))


def _digests(hand_ins: Sequence[HandIn]) -> dict[str, str]:
    return {
        each.id: each.digest + " late" * bool(each.origin and each.origin.marked_late)
        for each in hand_ins
    }


def _differences(then: dict[str, str], now: dict[str, str]) -> Iterator[tuple[str, str]]:
    for name in then | now:
        if then.get(name) != now.get(name):
            yield (
                name,
                "is new" if name not in then else "has changed" if name in now else "is gone",
            )
