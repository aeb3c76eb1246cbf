"""The feedback comment. Our part stands between « and », and whatever a tutor typed stays."""

import html
import re
from decimal import Decimal

from grader.lms.exports.feedback import comments, leading_mistakes, summary
from grader.lms.exports.gradebook import Award, read_number, scaled
from grader.messages import LANGS, Lang, translate

_LABEL, _LABEL_BY_PEOPLE = "export.comment_label", "export.comment_label_by_people"
_LABELS = "|".join(
    re.escape(translate(key, lang)) for key in (_LABEL, _LABEL_BY_PEOPLE) for lang in LANGS
)
_OURS = re.compile(rf"\s*(?:{_LABELS})\s*«([^»]*)»")
_SCORE = re.compile(r"\D*(\d+(?:[.,]\d+)?) \w+ (\d+(?:[.,]\d+)?)")
_SIGN_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "=+-@"}
_INNER_QUOTES = str.maketrans("«»", "\u2039\u203a")
_COLLAPSING_SPACES = re.compile(r"^ +| {2,}", re.MULTILINE)


def new_comment(stored: str, award: Award, lang: Lang) -> str:
    """HTML. The worksheet gives the stored comment as plain text."""
    typed = html.unescape(_OURS.sub("", stored).strip())
    points = " ".join(summary(award.submission, lang, award.points))
    words = [*comments(award.submission, lang), award.comment, *leading_mistakes(award.submission)]
    ours = "\n".join(filter(None, [points, *words])).translate(_INNER_QUOTES)
    label = _LABEL_BY_PEOPLE if award.submission.criteria and not award.submission.tasks else _LABEL
    return _as_html(f"{typed} {translate(label, lang)} «{ours}»".strip())


def reads_the_same(stored: str, markup: str) -> bool:
    texts = (html.unescape(each.replace("<br>", "")) for each in (stored, markup))
    return len({"".join(text.split()) for text in texts}) == 1


def grade_in(stored: str, maximum: Decimal) -> Decimal | None:
    """The grade that went with the comment of an earlier export, from whichever machine."""
    ours = _OURS.search(stored)
    score = _SCORE.match(ours[1]) if ours else None
    points, out_of = map(read_number, score.groups() if score else ("", ""))
    return min(scaled(points, out_of, maximum), maximum) if points is not None and out_of else None


def _as_html(text: str) -> str:
    text = _COLLAPSING_SPACES.sub(
        lambda run: "\N{NO-BREAK SPACE}" * len(run[0]), text.expandtabs(4)
    )
    markup = html.escape(text, quote=False).replace("\n", "<br>")
    # At the start or after a semicolon, `text_cell` would put an apostrophe before these signs.
    return re.sub(r'(?:^|(?<=;))[ "=+\-@]+', lambda run: run[0].translate(_SIGN_ENTITIES), markup)
