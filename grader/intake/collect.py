"""Reads a class's hand-ins, or one, into memory. The originals are only ever read."""

import hashlib
import heapq
import sys
from collections import Counter, deque
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import AnyStr, cast

from grader.decoding import unreadable
from grader.errors import InputError
from grader.intake import clutter, limits
from grader.intake.alternatives import read_versions
from grader.intake.archives import read_file
from grader.intake.layout import Layout, label_of
from grader.intake.limits import Refusal
from grader.intake.sources import read_sources
from grader.intake.tree import disk_tree
from grader.intake.wanted import Wanted
from grader.lms.download import Parcel
from grader.messages import message
from grader.model.hand_in import DataFile, HandIn, SourceFile
from grader.model.tree import Kind, Node

_MAX_BYTES = 32 * limits.MB


def fingerprint(root: Node) -> str:
    """A digest of the files' bytes, with nothing unpacked. Past the limits, names have to do."""
    parts, waiting, room = [], deque([root]), _MAX_BYTES
    for _ in range(limits.MAX_ENTRIES):
        if not waiting:
            break
        node = waiting.popleft()
        content = node.name.encode("utf-8", "surrogatepass")
        with suppress(Refusal):
            if node.is_folder:
                waiting += (each for each in node.children() if not _is_clutter(each))
                continue
            if node.kind is Kind.FILE and room > 0:
                allowed, room = room, 0  # A failed read may have used all of it.
                content = read_file(node, node.name, allowed)
                room = allowed - len(content)
        parts.append(hashlib.sha256(content).digest())
    return hashlib.sha256(b"".join([b"files", *sorted(parts)])).hexdigest()


def _is_clutter(node: Node) -> bool:
    return node.name.startswith(".") or clutter.is_never_work(node.name)


def collect_hand_ins(path: Path, wanted: Wanted, *, ignore: Collection[Path] = ()) -> list[HandIn]:
    """Sorted by id. `ignore` names files and folders under `path` that are the grader's own."""
    root = _root(path, ignore)
    shelf = _Shelf()
    with ExitStack() as open_files:
        try:
            parcels = Layout(wanted, open_files).parcels(root)
        except Refusal as refusal:
            raise InputError(f"{path}: {refusal.message.text('en')}") from refusal
        for hand_in_id, parcel in zip(_assign_ids(parcels), parcels, strict=True):
            shelf.add(_read(hand_in_id, parcel, wanted))
    if not shelf.hand_ins:
        raise InputError(
            f"{path}: holds no hand-ins. Expected one folder, archive or file per student, "
            "or an LMS's download."
        )
    return sorted(shelf.hand_ins, key=lambda hand_in: hand_in.id.casefold())


def read_hand_in(path: Path, wanted: Wanted, *, ignore: Collection[Path] = ()) -> HandIn:
    """One folder, archive or source file as one hand-in."""
    root = _root(path, ignore)
    return _read(label_of(root), Parcel(label_of(root), root), wanted)


def _root(path: Path, ignore: Collection[Path]) -> Node:
    try:
        path.stat()
    except FileNotFoundError as error:
        raise InputError(message("errors.no_such_path", path=str(path))) from error
    except OSError as error:
        raise InputError(unreadable(path, error)) from error
    return disk_tree(path, ignore)


def _read(hand_in_id: str, parcel: Parcel, wanted: Wanted) -> HandIn:
    unread = HandIn(
        hand_in_id, (), parcel.name, parcel.origin, flags=parcel.flags, team=parcel.team
    )
    try:
        found = read_sources(parcel.root, wanted)
    except Refusal as refusal:
        return replace(unread, refusal=refusal.message, fingerprint=fingerprint(parcel.root))
    return replace(
        unread,
        files=found.files,
        notes=(*parcel.notes, *found.notes),
        versions=read_versions(parcel.root, wanted, found),
        others=found.others,
        data=found.data,
        fingerprint="" if found.files and wanted.requests else fingerprint(parcel.root),
    )


class _Shelf:
    """Keeps equal texts once, and refuses the largest hand-ins if the class outgrows memory."""

    def __init__(self) -> None:
        self.hand_ins: list[HandIn] = []
        self._texts: dict[str | bytes, str | bytes] = {}
        self._users: Counter[str | bytes] = Counter()
        self._largest: list[tuple[int, int]] = []
        self._bytes = 0

    def add(self, hand_in: HandIn) -> None:
        before = self._bytes
        files = tuple(SourceFile(file.path, self._keep(file.text)) for file in hand_in.files)
        data = tuple(DataFile(file.path, self._keep(file.content)) for file in hand_in.data)
        heapq.heappush(self._largest, (before - self._bytes, len(self.hand_ins)))
        self.hand_ins.append(replace(hand_in, files=files, data=data))
        while self._bytes > limits.MAX_CLASS_SOURCE_BYTES:
            self._refuse(heapq.heappop(self._largest)[1])

    def _keep(self, text: AnyStr) -> AnyStr:
        text = cast(AnyStr, self._texts.setdefault(text, text))
        self._users[text] += 1
        if self._users[text] == 1:
            self._bytes += sys.getsizeof(text)
        return text

    def _refuse(self, index: int) -> None:
        hand_in = self.hand_ins[index]
        texts: list[str | bytes] = [file.text for file in hand_in.files]
        for text in texts + [file.content for file in hand_in.data]:
            self._users[text] -= 1
            if not self._users[text]:
                del self._users[text], self._texts[text]
                self._bytes -= sys.getsizeof(text)
        limit = limits.MAX_CLASS_SOURCE_BYTES // limits.MB
        refusal = Refusal("intake.class_too_large", limit=limit).message
        refused = replace(hand_in, files=(), data=(), notes=(), versions=(), refusal=refusal)
        self.hand_ins[index] = replace(refused, fingerprint=hand_in.digest)


def _assign_ids(parcels: Sequence[Parcel]) -> list[str]:
    """A suffix is made from the hand-in's own name, so it does not shift with the classmates."""
    ids = [parcel.label for parcel in parcels]
    for suffixed in (_with_file_type, _with_checksum):
        taken = Counter(each.casefold() for each in ids)
        ids = [
            suffixed(parcel) if taken[each.casefold()] > 1 else each
            for each, parcel in zip(ids, parcels, strict=True)
        ]
    # Only an archive that lists one name twice is still in need of this.
    seen: Counter[str] = Counter()
    for index, each in enumerate(ids):
        while seen[ids[index].casefold()]:
            seen[each.casefold()] += 1
            ids[index] = f"{each}-{seen[each.casefold()]}"
        seen[ids[index].casefold()] += 1
    return ids


def _with_file_type(parcel: Parcel) -> str:
    return parcel.label + parcel.root.name.removeprefix(parcel.label).replace(".", "-")


def _with_checksum(parcel: Parcel) -> str:
    name = (parcel.root.raw_name or parcel.root.name).encode("utf-8", "surrogatepass")
    return f"{parcel.label}-{hashlib.sha256(name).hexdigest()[:6]}"
