"""The templates, compiled once per process, and the styles and scripts that go into each page.

The name `KIND/FILE` stands for a file in the folder `pages` of that kind of exercise.
"""

import base64
import hashlib
import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from types import SimpleNamespace

import msgspec
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.messages import Lang, catalogue, moment, number, translate
from grader.model.result import MAX_SCORE, points_to_pass
from grader.reports import quotes
from grader.reports.file_names import page_paths
from grader.reports.listing import syntax_of
from grader.reports.text import clip, excerpt, visible
from grader.reports.wording import cases_passed, finding_title, is_flawless, mistakes, was_run

_HERE = Path(__file__).parent
_KINDS = {each.parent.name: each for each in _HERE.parent.glob("exercises/*/pages")}
_FILTERS = (clip, excerpt, cases_passed, is_flawless, mistakes, page_paths, syntax_of, was_run)
_BACKTICKS = re.compile("`([^`\n]+)`")


@dataclass(frozen=True)
class Assets:
    style: Markup
    script: Markup
    policy: str
    """A Content-Security-Policy that allows only this style and this script, and no network."""


@cache
def assets(*names: str) -> Assets:
    files = list(map(_asset, names))
    style, script = (
        "\n".join(file.read_text("utf-8") for file in files if file.suffix == suffix)
        for suffix in (".css", ".js")
    )
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return Assets(Markup(style), Markup(script), policy)


def render(template: str, lang: Lang, /, **values: object) -> Markup:
    return Markup(environment(lang).get_template(template).render(values))


@lru_cache(maxsize=2048)
def fragment(template: str, lang: Lang, /, **values: Hashable) -> Markup:
    """Renders a small template once for all the pages that give it the same values."""
    return render(template, lang, **values)


def macro(template: str, name: str, lang: Lang, /, *arguments: object) -> Markup:
    return Markup(getattr(environment(lang).get_template(template).module, name)(*arguments))


def json_for_script(value: object) -> Markup:
    """JSON that cannot end the script element which holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", r"\u003c"))


def _asset(name: str) -> Path:
    kind, _, rest = name.partition("/")
    return _KINDS[kind] / "assets" / rest if kind in _KINDS else _HERE / "assets" / name


def with_code(text: str) -> Markup:
    """Sets what stands between backticks as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(visible(text)))))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def made_visible(value: object) -> object:
    """Jinja's `finalize`: shows the control characters in every value that is not markup."""
    return visible(value) if type(value) is str else value


@cache
def environment(lang: Lang) -> Environment:
    of_kinds = {kind: FileSystemLoader(folder / "templates") for kind, folder in _KINDS.items()}
    made = Environment(
        loader=ChoiceLoader([FileSystemLoader(_HERE / "templates"), PrefixLoader(of_kinds)]),
        autoescape=True,
        finalize=made_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # Folding constants takes a quarter of the compiling, and saves nothing.
    )
    words = SimpleNamespace(**catalogue("report", lang))
    made.globals = {
        "t": words,
        "lang": lang,
        "range": range,
        "quotes": quotes,
        "max_score": MAX_SCORE,
        "points_to_pass": points_to_pass,
        "fragment": lambda template, **values: fragment(template, lang, **values),
    }
    made.filters.update(
        {each.__name__: each for each in _FILTERS},
        file_name=lambda path: clip(path.rpartition("/")[2], 120),
        number=partial(number, lang=lang),
        signed=lambda value: ("\N{MINUS SIGN}" if value < 0 else "+") + number(abs(value), lang),
        moment=lambda iso: moment(iso, lang),
        translate=lambda key: translate(key, lang),
        with_code=with_code,
        headline=partial(finding_title, lang=lang),
        text=lambda message: message.text(lang),
        word=lambda value, kind: getattr(words, f"{kind}_{value}"),
    )
    return made
