from jinja2 import DictLoader, Environment

from grader.reports.template_cache import template_cache


def render(options_file, autoescape=True):
    loader, cache = DictLoader({"page": "{{ text }}"}), template_cache(options_file)
    environment = Environment(loader=loader, autoescape=autoescape, bytecode_cache=cache)
    return environment.get_template("page").render(text="<")


def test_templates_compiled_under_other_options_are_not_reused(tmp_path):
    options = tmp_path / "options.py"
    options.write_text("old")
    assert render(options, autoescape=False) == "<"
    assert render(options) == "<"  # The cache is in use.
    options.write_text("new")
    assert render(options) == "&lt;"


def test_a_damaged_or_unwritable_cache_costs_no_page(tmp_path):
    options = tmp_path / "options.py"
    options.write_text("")
    render(options)
    (cached,) = (tmp_path / "__pycache__").iterdir()
    cached.write_bytes(cached.read_bytes()[:20])
    assert render(options) == "&lt;"
    cached.unlink()
    cached.parent.rmdir()
    cached.parent.write_text("a file in the folder's place")
    assert render(options) == "&lt;"
