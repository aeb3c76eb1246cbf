"""One run over a class: grades what has changed into the store, and publishes from there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.config import seed
from grader.course.batch.order import Order, read_order
from grader.course.batch.plan import Report, grade_into_store, plan_grading
from grader.course.marking.lock import locked
from grader.course.publishing.basis import basis_of
from grader.course.publishing.output import Publication, claimed
from grader.course.publishing.publish import publish
from grader.course.publishing.survey import survey
from grader.course.store.database import FILE_NAME as STORE_NAME
from grader.course.store.database import open_database, read_state
from grader.course.store.history import read_seen
from grader.course.store.roll import follow_renames, read_roll
from grader.course.terms import Decider
from grader.errors import InputError
from grader.messages import Message
from grader.model.result import ClassResults


def grade_class(
    order: Order,
    report: Report = lambda done, total: None,
    confirm: Callable[[Message], None] = lambda warning: None,
) -> ClassResults:
    """`confirm` hears of what would be set aside before anything is graded, and may raise."""
    with claimed(order.out), open_database(order.out) as database:
        _keep_the_seed(order, read_state(database, Publication))
        follow_renames(database, order.hand_ins)
        with locked(order.config.folder):
            # Before the decisions are read, so that an edit in between counts as a later change.
            basis = basis_of(order)
            decisions = Decider(order.config, order.hand_ins, read_seen(database)).decide()
        found = survey(order.out, basis, read_roll(database), database)
        if found.to_save:
            confirm(found.notice("will"))
        order = replace(order, hand_ins=decisions.hand_ins)
        plan = plan_grading(replace(order, hand_ins=decisions.as_graded()), database)
        grade_into_store(order, plan, database, report)
        return publish(order, decisions, plan.machine, basis, found, database)


def _keep_the_seed(order: Order, last: Publication | None) -> None:
    """A course without a record of its seed gets one, unless the store has seen another seed."""
    folder = order.config.folder
    if order.seed and not (folder / seed.CHECK_NAME).exists():
        basis = last.basis if last else None
        if basis and basis.seed and basis.course_folder(order.out) == folder.resolve():
            seed.require_same_seed(order.seed, basis.seed, order.out / STORE_NAME, folder)
        with suppress(OSError):  # In a read-only course folder, the store's memory has to do.
            seed.write_check(folder, order.seed)


def last_order(out: Path) -> Order:
    """The inputs of the last `grade PATH` into `out`, as they are now."""
    with open_database(out, read_only=True) as database:
        last = read_state(database, Publication)
    if not (last and last.basis):
        raise InputError(f"{out}: holds no finished run of this version. Run `grade PATH` first.")
    return read_order(last.basis.call(out))
