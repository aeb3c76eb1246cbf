"""Reads the sources of one hand-in, through its archives and past its clutter."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from grader.decoding import decode
from grader.intake import clutter, limits, second_look
from grader.intake.archives import check_name, is_packed, open_archive, read_file
from grader.intake.layout import Layout
from grader.intake.limits import MB, Refusal
from grader.intake.listings import Spent
from grader.intake.names import BY_SUFFIX, Name
from grader.intake.other_files import list_others, named_but_left_out, read_data
from grader.intake.projects import holds_work
from grader.intake.repairs import Upload, repair
from grader.intake.wanted import Wanted
from grader.messages import Message, message
from grader.model.hand_in import DataFile, Files, OtherFile
from grader.model.tree import Kind, Node

MAX_NOTES = 40
_NAMES_LISTED = 8
_MAX_PARTS = 12
_HAZARDS = {
    Kind.LINK: "intake.link",
    Kind.SPECIAL: "intake.special",
    Kind.ESCAPING: "intake.escaping",
    Kind.ENCRYPTED: "intake.encrypted",
}


@dataclass(frozen=True)
class _Place:
    folder: str = ""
    """Empty, or ending in a slash."""
    nesting: int = 0

    def inside(self, name: str) -> "_Place":
        return _Place(f"{self.folder}{name}/", self.nesting)


@dataclass(frozen=True)
class Found:
    files: Files
    notes: tuple[Message, ...]
    others: tuple[OtherFile, ...]
    data: tuple[DataFile, ...]


def read_sources(root: Node, wanted: Wanted, prefer: str = "") -> Found:
    """Raises a Refusal. The upload at `prefer` counts as the latest."""
    with ExitStack() as open_files:
        reader = _Reader(wanted, open_files, prefer)
        reader.everything(root.children() if root.is_folder else [root], _Place())
        files, repairs = repair(reader.uploads, wanted, prefer)
        others = {path: node for path, (node, _) in reader.other_files.items()}
        data = read_data(files, others, reader.concealed, reader.folders) if files else ()
    notes = [*reader.notes, *repairs]
    if paths := named_but_left_out(files, others, data):
        room = {"limit": limits.MAX_DATA_BYTES // MB, "count": limits.MAX_DATA_ENTRIES}
        notes.insert(0, message("intake.data_left_out", paths=_listed(paths), **room))
    if len(notes) > MAX_NOTES:
        notes.sort(key=lambda note: note.key in ("intake.decoded", "intake.duplicate"))
        notes[MAX_NOTES:] = [message("intake.more_notes", count=len(notes) - MAX_NOTES)]
    return Found(files, tuple(notes), list_others(others), data)


class _Reader:
    def __init__(self, wanted: Wanted, open_files: ExitStack, prefer: str) -> None:
        self._wanted, self._layout = wanted, Layout(wanted, open_files)
        self.uploads: list[Upload] = []
        self.notes: list[Message] = []
        self._open_files, self._prefer, self._spent = open_files, prefer, Spent()
        self._set_aside: list[tuple[Node, _Place]] = []
        self._jars: list[tuple[Node, _Place]] = []
        self._unfollowed: list[Refusal] = []
        self._skipped: list[str] = []
        self.other_files: dict[str, tuple[Node, _Place]] = {}
        self.concealed: dict[str, Node] = {}
        self.folders: list[str] = []
        self._entries = self._source_bytes = self._archives = self._archive_bytes = 0

    def everything(self, nodes: Sequence[Node], place: _Place) -> None:
        self._folder(nodes, place)
        # Beside the work a jar is a library. Without any, it may be the hand-in.
        while self._jars and not self._has_work():
            self._archive(*self._jars.pop(0), alone=False)
        self._take_back()
        if not self._has_solution():
            self._look_inside()
        if not self._has_work():
            if self._unfollowed:
                raise self._unfollowed[0]
            for path, (node, _) in self.other_files.items():
                check_name(node, path)
        self._skipped += [f"{place.folder}{node.name}/" for node, place in self._set_aside]
        if self._skipped:
            self.notes.append(message("intake.skipped", paths=_listed(self._skipped)))
        if not self._wanted.requests:  # People mark it, so any file is work.
            return
        if self.other_files and not self.uploads:
            self.notes.append(message("intake.no_sources", paths=_listed([*self.other_files])))
        elif paths := self._left_out():
            self.notes.insert(0, message("intake.left_out", paths=_listed(paths)))

    def _left_out(self) -> list[str]:
        has_solution = self._has_solution()
        return [path for path in self.other_files if second_look.may_be_work(path, has_solution)]

    def _has_solution(self) -> bool:
        return not self._lacking()

    def _lacking(self, since: int = 0) -> list[str]:
        """The tasks that have no more than their starter."""
        attempted = self._wanted.tasks_attempted([each.file for each in self.uploads[since:]])
        return [task for task in self._wanted.requests if task not in attempted]

    def _has_work(self, since: int = 0) -> bool:
        return any(self._wanted.tasks_accepting(upload.file) for upload in self.uploads[since:])

    def _folder(self, nodes: Sequence[Node], place: _Place) -> None:
        if place.folder.count("/") > limits.MAX_DEPTH:
            raise Refusal("intake.too_deep", path=place.folder[:80])
        if (count := self._layout.count_downloaded(nodes)) > 1:
            raise Refusal("intake.is_download", count=count)
        archives = []
        for node in nodes:
            if self._is_clutter(node, place):
                continue
            self._entries += 1
            if self._entries > limits.MAX_ENTRIES:
                raise Refusal("intake.too_many_files", limit=limits.MAX_ENTRIES)
            if node.is_folder:
                self._subfolder(node, place)
            elif node.kind is not Kind.FILE:
                self._hazard(node, place)
            elif name := self._wanted.source_name(node.name):
                self._source(node, name, place)
            elif name := self._wanted.archive_name(node.name):
                archives.append((node, name))
            else:
                self.other_files[place.folder + node.name] = node, place
        if archives:
            alone = not place.folder and len(archives) == self._entries - self._archives == 1
            self._latest_archives(archives, place, alone)

    def _is_clutter(self, node: Node, place: _Place) -> bool:
        if node.kind is Kind.ESCAPING:
            return False
        if clutter.is_never_work(node.name):
            if node.is_folder:
                self._skipped.append(f"{place.folder}{node.name}/")
            return True
        if node.is_folder:
            self.folders.append(f"{place.folder}{node.name}/")
        elif node.kind is Kind.FILE and node.name.startswith("."):
            self.concealed[place.folder + node.name] = node
        if node.is_folder and clutter.is_seldom_work(node.name):
            self._set_aside.append((node, place))
            return True
        if node.kind is Kind.LINK and clutter.is_seldom_work(node.name):
            self._unfollowed.append(Refusal("intake.link", path=place.folder + node.name))
            return True
        return node.name.startswith(".")

    def _subfolder(self, node: Node, place: _Place) -> None:
        children = node.children()
        if any(clutter.marks_environment(child.name) for child in children):
            self._set_aside.append((node, place))
        else:
            self._folder(children, place.inside(node.name))

    def _hazard(self, node: Node, place: _Place) -> None:
        path = place.folder + node.name
        refusal = Refusal(_HAZARDS[node.kind], path=path[:200])
        on_disk = node.packed_size is None
        if (
            not on_disk
            or self._wanted.source_name(node.name)
            or self._wanted.archive_name(node.name)
        ):
            raise refusal
        self._unfollowed.append(refusal)
        self.notes.append(message("intake.not_followed", path=path))

    def _source(self, node: Node, name: Name, place: _Place) -> None:
        data = read_file(node, place.folder + node.name, limits.MAX_SOURCE_BYTES)
        self._source_bytes += len(data)
        if self._source_bytes > limits.MAX_TOTAL_SOURCE_BYTES:
            raise Refusal("intake.too_much_source", limit=limits.MAX_TOTAL_SOURCE_BYTES // MB)
        if len(self.uploads) >= limits.MAX_SOURCES:
            raise Refusal("intake.too_many_sources", limit=limits.MAX_SOURCES)
        if b"\0" in data and is_packed(node):
            self._archive(node, place, alone=self._entries == 1)
            return
        language = BY_SUFFIX.get(name.suffix)
        content = decode(data, language.declared_encoding(data) if language else None)
        if suffix := name.suffix or self._wanted.suffix_of(content.text):
            name = self._wanted.spelled(replace(name, suffix=suffix))
            self.uploads.append(Upload(place.folder, node.name, name, node.upload, content))
        else:
            self.other_files[place.folder + node.name] = node, place

    def _latest_archives(self, found: list[tuple[Node, Name]], place: _Place, alone: bool) -> None:
        """`work (2).zip` replaces `work.zip` only if it has work in it: it may be part two."""
        versions = defaultdict(list)
        for node, name in found:
            if name.suffix == ".jar" and not alone:
                self._jars.append((node, place))
            else:
                versions[name.repaired].append((node, name))
        for _, uploads in sorted(versions.items()):
            uploads.sort(key=lambda each: (each[0].upload, each[1].recency, each[0].name))
            uploads.sort(key=lambda each: place.folder + each[0].name == self._prefer)
            before = len(self.uploads)
            while uploads and not self._has_work(since=before):
                latest, _ = uploads.pop()
                self._archive(latest, place, alone)
            for other, _ in uploads[::-1][: _MAX_PARTS if len(self._wanted.requests) > 1 else 0]:
                if self._add_part(other, place, before):
                    uploads = [each for each in uploads if each[0] is not other]
            for other, _ in uploads:
                path, other_path = place.folder + latest.name, place.folder + other.name
                self.notes.append(message("intake.latest_version", path=path, other=other_path))

    def _add_part(self, older: Node, place: _Place, since: int) -> bool:
        """Takes from an older archive the tasks that the later ones lack, if it has any."""
        lacking, start = set(self._lacking(since)), len(self.uploads)
        try:
            files = read_sources(older, self._wanted).files if lacking else ()
        except Refusal:
            return False
        if lacking.isdisjoint(self._wanted.tasks_attempted(files)):
            return False
        self._archive(older, place, alone=False)
        tasks = ((each, self._wanted.tasks_accepting(each.file)) for each in self.uploads[start:])
        self.uploads[start:] = [each for each, own in tasks if not own or own & lacking]
        return True

    def _archive(self, node: Node, place: _Place, alone: bool) -> None:
        self._enter(self._open(node, place), place, alone)

    def _enter(self, archive: Node, place: _Place, alone: bool) -> None:
        """An archive that is all there is adds nothing to the paths of its files."""
        path = place.folder + archive.name
        self.notes.append(message("intake.unpacked", path=path))
        self._folder(archive.children(), _Place("" if alone else f"{path}/", place.nesting + 1))

    def _open(self, node: Node, place: _Place) -> Node:
        path = place.folder + node.name
        if place.nesting >= limits.MAX_NESTING:
            raise Refusal("intake.nested_too_deeply", path=path, limit=limits.MAX_NESTING)
        self._archives += 1
        if self._archives > limits.MAX_ARCHIVES:
            raise Refusal("intake.too_many_archives", limit=limits.MAX_ARCHIVES)
        self._archive_bytes += node.packed_size or 0
        if self._archive_bytes > limits.MAX_INNER_ARCHIVE_BYTES:
            limit = limits.MAX_INNER_ARCHIVE_BYTES // MB
            raise Refusal("intake.file_too_large", path=path, limit=limit)
        return open_archive(node, path, self._open_files, self._spent)

    def _look_inside(self) -> None:
        """Goes by the content of the files that their names have ruled out."""
        for node, place in [*self.other_files.values(), *self._jars][: limits.MAX_SOURCES]:
            if not (lacking := self._wanted.only(self._lacking())).requests:
                return
            if node.name.endswith(
                ".pyz"
            ):  # A kit's checker, whose modules have all sorts of names.
                continue
            if is_packed(node):
                try:
                    content = self._open(node, place)
                except Refusal as refusal:  # A document, which may be a zip too, refuses nothing.
                    if "." not in node.name:
                        self._unfollowed.append(refusal)
                    continue
                if not holds_work(content, lacking):
                    continue
                self._enter(content, place, alone=self._entries == 1)
                self._take_back()
            elif upload := second_look.as_source(node, place.folder, lacking):
                self.uploads.append(upload)
            else:
                continue
            self.other_files.pop(place.folder + node.name, None)

    def _take_back(self) -> None:
        """Reads the folders that only looked like clutter."""
        while self._set_aside:
            folders = [node for node, _ in self._set_aside]
            lacking = self._wanted.only(self._lacking())
            needed = {each for each in folders if lacking.requests and holds_work(each, lacking)}
            if len(lacking.requests) < len(self._wanted.requests):
                needed |= second_look.needed_folders(folders, self.uploads)
            if not needed:
                return
            found = [each for each in self._set_aside if each[0] in needed]
            self._set_aside = [each for each in self._set_aside if each[0] not in needed]
            for node, place in found:
                inside = place.inside(node.name)
                self.notes.append(message("intake.not_clutter", path=inside.folder))
                # A virtual environment links to its interpreter, which is harmless.
                kept = [
                    n
                    for n in node.children()
                    if n.kind is not Kind.LINK or self._wanted.source_name(n.name)
                ]
                self._folder(kept, inside)


def _listed(paths: list[str]) -> str:
    shown = ", ".join(path[:200] for path in sorted(paths)[:_NAMES_LISTED])
    return shown + (", ..." if len(paths) > _NAMES_LISTED else "")
