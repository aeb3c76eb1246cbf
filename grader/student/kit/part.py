"""What a kind of exercise provides for making a kit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from grader.messages import Lang
from grader.student.check.public_task import PublicTask

if TYPE_CHECKING:
    from grader.student.kit.texts import Texts


class KitPart(Protocol):
    """One task's share of a kit. Making it reads no secret."""

    @property
    def public(self) -> PublicTask: ...

    @property
    def sections(self) -> Sequence[str]:
        """The names of its sheet's sections, in order, for a course's own sheet to quote."""

    def files(self, texts: "Texts", notices: list[str]) -> dict[str, bytes]:
        """By their paths in the kit. What the TA should know about them is added to `notices`."""

    def document(self, name: str, lang: Lang, texts: "Texts") -> str:
        """The README, the task sheet or the guide, in Markdown."""
