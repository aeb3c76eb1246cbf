"""Uses files in the ordinary ways, and raises if one fails or an earlier run has left anything."""

import json
import logging
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
logging.basicConfig(filename="run.log", level=logging.INFO, format="%(message)s")


def files():
    assert sorted(os.listdir("..")) == ["Übung 7"], os.listdir("..")
    assert sorted(os.listdir()) == ["data", "run.log", "src"], os.listdir()
    assert json.loads((HERE / "table.json").read_text()) == {"north": 1}
    with open("data/größe.txt", "r+") as file:
        assert file.read() == "as handed in"
        file.truncate(2)
        os.fsync(file.fileno())
    assert "def files" in Path(__file__).read_text()
    logging.info("once")
    assert Path("run.log").read_text() == "once\n"
    os.makedirs("out/maps")
    Path("out/empty").touch()
    shutil.copy2("run.log", "out/maps/copy")
    shutil.copytree("out", "again")
    os.replace("again/maps/copy", "moved")
    shutil.rmtree("out")
    assert (Path("moved").read_text(), sorted(os.listdir("again"))) == ("once\n", ["empty", "maps"])
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as nameless:
        Path(folder, "x").write_bytes(b"x")
        nameless.write(b"x")
    with sqlite3.connect("cells.db") as database:
        database.execute("create table cells as select 1")
    database.close()
    open(Path.home() / "once", "x").close()
    (HERE / "table.json").unlink()
    print(os.getcwd().replace(os.sep, "/"))
    os.chdir("again")
