from grader.exercises.maze.languages.outline import explorer_outline
from grader.model.hand_in import SourceFile


def python(text):
    return explorer_outline(SourceFile("a.py", text))


def java(text):
    return explorer_outline(SourceFile("A.java", text))


def test_a_literal_is_no_placeholder():
    source = python("class Real(:\n    def explore_maze(self): 'raise NotImplementedError'")
    assert (source.method_line, source.has_placeholder) == (2, False)


def test_java_tells_the_method_from_a_call_of_it():
    source = java("class A { String f() {\nreturn exploreMaze(z); }\nString\nexploreMaze(M z) {")
    assert source.method_line == 4


def test_a_class_belongs_to_one_language():
    texts = ("class Explorer {", "class Explorer:", "class Explorer(Base):")
    assert [java(text).declares_explorer for text in texts] == [True, False, False]
    assert [python(text).declares_explorer for text in texts] == [False, True, True]


def test_only_the_placeholder_in_the_method_itself_makes_a_starter():
    throw = "{ throw new UnsupportedOperationException(); }"
    assert java(f"class Explorer {{ String exploreMaze(Maze z) {throw} }}").is_starter
    assert not java(f"String exploreMaze(Maze z) {{ return a(z); }} void b() {throw}").is_starter
