import builtins
import contextlib
import importlib
import io
import os
import random
import runpy
import tempfile
from pathlib import Path
from unittest import mock

import pytest
import shop


def test_capsys(capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt="": "Ada")
    shop.greet()
    assert capsys.readouterr() == ("Hello, Ada\n", "done\n")


def test_capfd(capfd, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("Ada\n"))
    shop.greet()
    assert capfd.readouterr().out == "Name? Hello, Ada\n"


@mock.patch("builtins.input", side_effect=["Bo"])
def test_redirected_output(asked):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        shop.greet()
    assert printed.getvalue() == "Hello, Bo\n"
    asked.assert_called_once_with("Name? ")


def test_input_in_the_module():
    with mock.patch("shop.input", create=True, return_value="Cy"):
        with mock.patch("sys.stdout", new_callable=io.StringIO) as printed:
            shop.greet()
    assert "Cy" in printed.getvalue() and not hasattr(shop, "input")


def test_input_by_assignment(capsys):
    before = builtins.input
    builtins.input = lambda prompt="": "Di"
    try:
        shop.greet()
    finally:
        builtins.input = before
    assert "Di" in capsys.readouterr().out


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n2\n"))
    assert shop.sum_input() == 3


def test_a_patched_function_of_the_module():
    with mock.patch.object(shop, "tax", return_value=1) as tax:
        assert shop.gross(100) == 101
    tax.assert_called_once_with(100)
    assert shop.gross(100) == 119


def test_a_patched_constant(monkeypatch):
    monkeypatch.setattr(shop, "RATE", 7)
    assert shop.gross(100) == 107


def test_a_patched_method():
    with mock.patch.object(shop.Basket, "add", lambda self, item: item):
        assert shop.Basket().add(5) == 5
    assert len(shop.Basket().add(5)) == 1


@pytest.mark.parametrize("name", ["random.randint", "shop.random.randint"])
def test_patched_chance(name):
    with mock.patch(name, return_value=9):
        assert shop.roll() == 9
    assert shop.roll() <= 6


def test_a_seed():
    random.seed(5)
    expected = [random.random() for _ in range(3)]
    for _ in range(2):
        random.seed(5)
        assert shop.draws() == expected


def test_a_patched_clock(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 12.5)
    assert shop.stamp() == 12


def test_a_forbidden_built_in():
    with mock.patch("builtins.sorted", side_effect=AssertionError), mock.patch("json.dumps"):
        assert shop.count_words("b a") == {"a": 1, "b": 1}


def test_variables_and_arguments(monkeypatch):
    monkeypatch.setenv("SHOP", "open")
    monkeypatch.setattr("sys.argv", ["shop", "-v"])
    assert shop.setting() == ("open", ["-v"])
    monkeypatch.delenv("SHOP")
    assert shop.setting()[0] is None


def test_a_mocked_file():
    with mock.patch("builtins.open", mock.mock_open(read_data="a\nb\nc\n")):
        assert shop.count_lines("anything") == 3


def test_a_data_file():
    assert shop.count_lines("list.txt") == shop.count_lines(Path(__file__).with_name("list.txt")) == 2


def test_reading_a_temporary_file(tmp_path):
    for text, lines in (("a\nb", 2), ("a b", 1)):
        (tmp_path / "in.txt").write_text(text)
        assert shop.count_lines(str(tmp_path / "in.txt")) == lines


def test_writing_a_temporary_file(tmp_path):
    path = tmp_path / "deep" / "out.txt"
    for text in ("one", "two"):
        shop.save(path, text)
        assert path.read_text() == text


def test_another_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shop.save("here.txt", "text")
    assert os.listdir(tmp_path) == ["here.txt"]


def test_tempfile():
    name = shop.spool("abc")
    assert Path(name).read_text() == "abc"
    shop.discard(name)
    assert not os.path.exists(name)
    with tempfile.NamedTemporaryFile("w") as file:
        print("x", file=file, flush=True)
        assert shop.count_lines(file.name) == 1


def test_a_warning():
    with pytest.warns(DeprecationWarning, match="new"):
        shop.old()


def test_an_exit():
    with pytest.raises(SystemExit) as caught:
        shop.leave()
    assert caught.value.code == 3


def test_as_a_script(capsys):
    with mock.patch("builtins.input", return_value="21"):
        runpy.run_module("shop", run_name="__main__")
    assert capsys.readouterr().out == "42\n"


def test_reloading():
    shop.note(1)
    assert importlib.reload(shop).LOG == []
