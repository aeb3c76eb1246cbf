"""The changes to class files that let tests and a hand-in work together from separate modules."""

import re
import struct
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.exercises.tests.java import class_file as cf
from grader.exercises.tests.java.class_file import ClassFile, Member, number_at, numbers
from grader.model.program import ProgramFile

UNNAMED = "unnamed$."
"""A module's class must have a package, so tests that have none are moved into this one."""
OWN_EQUALS = "equals$own"
_GUARD = b"mazegrader/junit/open/Guard"
_OBJECT = b"Ljava/lang/Object;"
_INVOKE_VIRTUAL, _INVOKE_STATIC, _INVOKE_INTERFACE = 0xB6, 0xB8, 0xB9
_STATIC_HANDLE = 6

Calls = Mapping[bytes, bytes]
"""For a pattern of `class.method(descriptor)`, the guest's class with a static method to match."""
_GUARDED = {rb"java/lang/(System\.exit|Thread\.start)\(": _GUARD}
_REFLECTION = {
    rb"java/lang/(Class|reflect/(Member|Executable|Method|Field|Constructor))\.getModifiers\("
    rb"|java/lang/Class\.get(DeclaredMethods|Methods?|Fields?|Constructors?)\(": (
        b"mazegrader/junit/Mirror"
    )
}
_TIME_OUTS = {
    rb"java/lang/System\.(currentTimeMillis|nanoTime)\(|java/time/Duration\.to(Millis|Nanos)\(\)"
    rb"|java/util/concurrent/(Future|FutureTask)\.get\(J"
    rb"|java/util/concurrent/ScheduledExecutorService\.schedule\(Ljava/lang/Runnable": (
        b"mazegrader/junit/Timeouts"
    )
}
_TABLES = {rb".*/provider/CsvSource\.(value|textBlock)\(": b"mazegrader/junit/Tables"}
_IN_LIBRARIES = {
    r"org/junit/.*Timeout": _TIME_OUTS,
    r"org/junit/jupiter/params/provider/Csv": _TABLES,
    r"org/assertj/core/internal/Classes": _REFLECTION,
}


@dataclass(frozen=True)
class Patched:
    classes: dict[str, bytes]
    table: dict[str, bytes]
    """What the patches have taken out, and the guest needs."""


def patched_hand_in(files: Sequence[ProgramFile], packages: Collection[str]) -> Patched:
    """Tests in these packages get at all that is not private. The table has the original access."""
    classes: dict[str, bytes] = {}
    access: dict[str, bytes] = {}
    for file in files:
        type_ = ClassFile(file.content)
        _redirect(type_, _GUARDED)
        _watch_equals(type_)
        if file.name.rpartition(".")[0] in packages:
            access |= _widen(type_, file.name)
        classes[file.name] = type_.to_bytes()
    return Patched(classes, access)


def patched_tests(files: Sequence[ProgramFile]) -> Patched:
    """The table has the rows of each @CsvSource, by the token that stands in their place."""
    moved = {file.name.encode() for file in files if "." not in file.name}
    classes: dict[str, bytes] = {}
    rows: dict[str, bytes] = {}
    for file in files:
        type_ = ClassFile(file.content)
        _redirect(type_, _REFLECTION | _GUARDED)
        _hide_rows(type_, rows)
        if moved:
            _move(type_, moved)
        classes[in_a_package(file.name)] = type_.to_bytes()
    return Patched(classes, rows)


def patched_library(entry: str, data: bytes) -> bytes:
    for pattern, calls in _IN_LIBRARIES.items():
        if re.match(pattern, entry) and entry.endswith(".class"):
            _redirect(type_ := ClassFile(data), calls)
            return type_.to_bytes()
    return data


def in_a_package(class_name: str) -> str:
    return class_name if "." in class_name else UNNAMED + class_name


def _redirect(type_: ClassFile, calls: Calls) -> None:
    """An instance's method becomes a static one that takes the instance first."""
    moved = {}
    for index in type_.indices(cf.METHOD, cf.INTERFACE_METHOD):
        owner, name, descriptor = call = type_.call(index)
        for pattern, target in calls.items():
            if re.match(pattern, b"%b.%b%b" % call):
                receiver = b"" if owner == b"java/lang/System" else _OBJECT
                moved[index] = type_.add_method(target, name, b"(" + receiver + descriptor[1:])
    if not moved:
        return
    for code, at in type_.instructions():
        is_call = code[at] in (_INVOKE_VIRTUAL, _INVOKE_STATIC, _INVOKE_INTERFACE)
        if is_call and (replacement := moved.get(number_at(code, at + 1))):
            call_code = bytes([_INVOKE_STATIC]) + numbers(replacement)
            call_code += bytes(2) * (code[at] == _INVOKE_INTERFACE)
            code[at : at + len(call_code)] = call_code
    for index in type_.indices(cf.HANDLE):
        if replacement := moved.get(number_at(type_.text(index), 1)):
            type_.constants[index] = cf.HANDLE, bytes([_STATIC_HANDLE]) + numbers(replacement)


def _widen(type_: ClassFile, name: str) -> Iterator[tuple[str, bytes]]:
    is_nested = any(type_.text(at) == b"NestHost" for at, _ in type_.attributes)
    # Reflection takes a nested class's modifiers from elsewhere.
    if not (type_.flags & cf.PUBLIC or is_nested):
        yield name, b"\0"
    type_.flags |= cf.PUBLIC
    for member in [*type_.fields, *type_.methods]:
        words = type_.text(member.name) + type_.text(member.descriptor)
        if not member.flags & (cf.PUBLIC | cf.PRIVATE) and not words.startswith(b"<clinit>"):
            yield f"{name} {words.decode(errors='replace')}", bytes([member.flags & cf.PROTECTED])
            member.flags = member.flags & ~cf.PROTECTED | cf.PUBLIC


def _watch_equals(type_: ClassFile) -> None:
    """Makes it `Guard.answer(this, other, Guard.agrees(this, other), equals$own(other))`."""
    descriptor = b"(%b)Z" % _OBJECT
    for method in list(type_.methods):
        words = type_.text(method.name) + type_.text(method.descriptor)
        bodies = [each for each in method.attributes if type_.text(each[0]) == b"Code"]
        if words != b"equals" + descriptor or not bodies:
            continue
        name = type_.add_text(OWN_EQUALS.encode())
        type_.methods.append(Member(cf.PRIVATE | cf.SYNTHETIC, name, method.descriptor, bodies))
        own = type_.add(cf.METHOD, type_.this, type_.add(cf.NAME_AND_TYPE, name, method.descriptor))
        agrees = type_.add_method(_GUARD, b"agrees", b"(%b)Z" % (_OBJECT * 2))
        answer = type_.add_method(_GUARD, b"answer", b"(%bZZ)Z" % (_OBJECT * 2))
        # Each `*+` loads this and other. Then invokestatic, invokespecial, invokestatic, ireturn.
        code = b"*+*+\xb8%b*+\xb7%b\xb8%b\xac" % tuple(map(numbers, (agrees, own, answer)))
        body = bytearray(struct.pack(">HHI", 5, 2, len(code)) + code + bytes(4))
        method.attributes[method.attributes.index(bodies[0])] = bodies[0][0], body


def _move(type_: ClassFile, names: Collection[bytes]) -> None:
    package = UNNAMED.replace(".", "/").encode()
    in_descriptor = re.compile(rb"(?<![\w$/])([BCDFIJSZ]*L)([^;<(/]+)(?=[;<])")

    def moved(found: re.Match[bytes]) -> bytes:
        return found[1] + package * (found[2] in names) + found[2]

    literals = {type_.follow(index) for index in type_.indices(cf.STRING)}
    for index in set(type_.indices(cf.TEXT)) - literals:
        if b";" in (text := type_.text(index)):
            type_.constants[index] = cf.TEXT, in_descriptor.sub(moved, text)
    for index in type_.indices(cf.CLASS):
        if (name := type_.text(type_.follow(index))) in names:
            type_.constants[index] = cf.CLASS, numbers(type_.add_text(package + name))


def _hide_rows(type_: ClassFile, rows: dict[str, bytes]) -> None:
    for data in type_.attributes_named(b"RuntimeVisibleAnnotations"):
        places: list[int] = []
        at = 2
        for _ in range(number_at(data, 0)):
            at = _read_annotation(type_, data, at, places)
        for place in places:
            if text := type_.text(number_at(data, place)):
                token = f"row {len(rows)}"
                rows[token] = _as_utf8(text)
                data[place : place + 2] = numbers(type_.add_text(token.encode()))


def _read_annotation(type_: ClassFile, data: bytearray, at: int, places: list[int]) -> int:
    """Notes where it has a row of a @CsvSource, and returns where it ends."""

    def read_value(at: int, is_row: bool) -> int:
        tag = chr(data[at])
        if tag == "@":
            return _read_annotation(type_, data, at + 1, places)
        if tag == "[":
            count, at = number_at(data, at + 1), at + 3
            for _ in range(count):
                at = read_value(at, is_row)
            return at
        places.extend([at + 1] * (is_row and tag == "s"))
        return at + (5 if tag == "e" else 3)

    is_table = type_.text(number_at(data, at)).endswith(b"/provider/CsvSource;")
    count, at = number_at(data, at + 2), at + 4
    for _ in range(count):
        element = type_.text(number_at(data, at))
        at = read_value(at + 2, is_table and element in (b"value", b"textBlock"))
    return at


def _as_utf8(text: bytes) -> bytes:
    """A class file has its own bytes for NUL, and a pair of surrogates for what is past U+FFFF."""
    halves = text.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
