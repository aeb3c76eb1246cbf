from pathlib import Path

from grader.files import write_atomically


def test_writers_in_one_folder_and_process_do_not_share_a_partial_file(tmp_path, monkeypatch):
    replace = Path.replace

    def let_another_write_first(partial, target):
        monkeypatch.undo()
        write_atomically(tmp_path / "second", b"2")
        replace(partial, target)

    monkeypatch.setattr(Path, "replace", let_another_write_first)
    write_atomically(tmp_path / "first", b"1")
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {"first": b"1", "second": b"2"}
