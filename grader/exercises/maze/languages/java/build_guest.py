"""Builds the library and the guest, once for each form of Maze."""

from pathlib import Path

from grader.languages.java.build_guest import OPENS, archive_classes, compile_folders, write_jar

SOURCES = Path(__file__).resolve().with_name("programs")


def build_guest(folder: Path, jdk: Path) -> None:
    for form in ("enum", "int"):
        parts = "library/common", f"library/{form}", "guest/common", f"guest/{form}"
        classes = compile_folders(jdk, SOURCES, *(SOURCES / part for part in parts))
        write_jar(folder / f"labyrinth-{form}.jar", classes, ("de/",))
        guest, manifest = folder / f"guest-{form}.jar", "Main-Class: mazegrader.guest.Guest\n"
        write_jar(guest, classes, ("de/", "mazegrader/"), manifest + OPENS)
        training = {n.removesuffix(".class"): c for n, c in classes.items() if "Training" in n}
        training["constant-initializers"] = b""
        files = "".join(f"file {n.encode().hex()} 00 {c.hex()}\n" for n, c in training.items())
        run = f"load {b'TrainingExplorer'.hex()} 00 00\ncheck\nrun 5 5 9 100 100 1\n"
        archive_classes(jdk, guest, files + run, "8")
