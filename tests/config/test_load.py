import msgspec
import pytest

from grader.config.limits import Limits
from grader.config.load import built_in_config, load_config
from grader.config.settings import Settings
from grader.errors import InputError
from grader.exercises.maze.model.limits import limits_on
from reference.grid import Grid

CLEAN = 'title = "Irrgärten"\n\n[scoring]\npass_mark = 50\n'


def load(tmp_path, content):
    path = tmp_path / "grade.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(path).settings


def test_the_built_in_file_shows_the_real_defaults():
    shown, defaults = built_in_config().settings, Settings()
    assert msgspec.structs.replace(shown, groups=(), examples=defaults.examples) == defaults


def test_a_grade_toml_in_the_current_folder_is_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_config().settings.scoring.pass_mark == 80
    load(tmp_path, CLEAN)
    assert load_config().settings.scoring.pass_mark == 50


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it_reads_like_the_clean_one(tmp_path, encoding, newline):
    assert load(tmp_path, CLEAN.replace("\n", newline).encode(encoding)) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("title = ", "not valid TOML"),
        ("[scoring]\npassmark = 1", "scoring: unknown key `passmark` (did you mean `pass_mark`?)"),
        ("[scoring]\nmap = 50", "must add up to 100, not 80"),
        ("[scoring]\npass_mark = 101", "pass_mark: must be a number from 0 to 100, but is 101"),
        ("[scoring]\npass_mark = nan", "scoring.pass_mark: must be a number"),
        ('[scoring]\npass_mark = "80"', 'from 0 to 100, but is the text "80"'),
        ("[limits]\nwalks_per_path = 4.5", "must be a whole number from 4 to 1000, but is 4.5"),
        ("[limits]\nseconds = inf", "seconds: must be a number above 0 and at most 3600"),
        ("[limits]\nseconds = 1" + "0" * 400, "limits.seconds: is a number that is far too"),
        ('lang = "fr"', 'lang: must be "de" or "en", but is the text "fr"'),
        ("title = 7", "title: must be text in quotes, but is 7"),
        ("scoring = 12", "scoring: must be a table, but is 12"),
        ("[course]\nroster = true", "course.roster: must be text in quotes, but is true"),
        ('[reports]\nrelease_hidden = "yes"', "must be true or false"),
        ('[criteria]\nname = "style"', "criteria: must be a list of tables, each with a heading"),
        ('[[criteria]]\nname = "style"', "criteria[no. 1]: missing key `points`"),
        ('[course]\ntutors = "Kim"', "course.tutors: must be a list in [brackets] or a table or"),
        ('[course.tutors]\nKim = ["A"]\nLee = "B"', "course.tutors.Lee: must be a list"),
        ('[course.tutors]\n"" = ["A"]', "course.tutors: has a name that is empty"),
        ('[[groups]]\nname = "a"\nweight = 0\nmazes = ["m"]', "groups[no. 1].weight"),
        ('[[groups]]\nname = "a"', "has no mazes"),
        ("format = 2", "upgrade maze-grader"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError) as refusal:
        load(tmp_path, content)
    path, _, said = str(refusal.value).partition(": ")
    assert path == str(tmp_path / "grade.toml")
    assert cause in said
    assert "Expected" not in said


def test_limits_grow_with_the_maze():
    def hall(size):
        return Grid(("#" * size, *["#" + " " * (size - 2) + "#"] * (size - 2), "#" * size))

    small, large = limits_on(Limits(), hall(10)), limits_on(Limits(), hall(501))
    assert (small.walks, small.seconds, small.memory_mb) == (10 * 112 + 100, 2.6, 256)
    assert (large.seconds, large.memory_mb, large.stack_mb) == (120, 768, 384)


def test_a_tasks_name_may_have_umlauts_as_macos_saves_them(tmp_path):
    task = '[[tasks]]\nname = "U\u0308bung"\nkind = "maze"\npoints = 1\n'
    assert len(load(tmp_path, task).tasks) == 1
    with pytest.raises(InputError, match="the same name"):
        load(tmp_path, task + task.replace("U\u0308", "\u00dc"))
