"""One run over a class: grades what has changed into the store, and publishes from there."""

from grader.course.batch.grade import Report, grade_into_store
from grader.course.batch.order import Order
from grader.course.batch.plan import plan_grading
from grader.course.publishing import output
from grader.course.publishing.publish import publish
from grader.course.store.database import open_database
from grader.course.store.history import read_seen
from grader.course.terms import decide_terms
from grader.model.result import ClassResults


def grade_class(order: Order, report: Report = lambda done, total: None) -> ClassResults:
    with output.claimed(order.out), open_database(order.out) as database:
        # First, so that a slip in the overrides is not found only after the grading.
        decisions = decide_terms(order.config, order.hand_ins, seen=read_seen(database))
        plan = plan_grading(order, database)
        grade_into_store(order, plan, database, report)
        return publish(order, decisions, plan.machine, database)
