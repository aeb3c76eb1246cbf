"""Through the real guests and sandbox. One example is a batch of mazes, to keep it quick."""

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.exercises.maze.model.attempt import Verdict
from tests.exercises.maze.strategies import valid_grids
from tests.support.grading import grade, verdicts
from tests.support.sheet import explorer, needs_jdk

batches = st.lists(valid_grids(), min_size=12, max_size=12)
seeds = st.integers(0, 65536)


@settings(max_examples=20)
@given(batches, seeds)
def test_the_sheets_method_scores_100_with_any_tie_break(grids, seed):
    result = grade(explorer("python", seed=seed), grids).result
    assert (result.score, result.findings) == (100, ())


@settings(max_examples=10)
@given(batches, seeds)
def test_a_third_walk_outside_the_start_corridor_costs_the_rules_share(grids, seed):
    # At the first junction: into every exit and back, twice over. Each turn is then undone.
    pacing = """
        if not hasattr(self, "paced") and sum(not maze.is_wall(d) for d in Direction) >= 3:
            self.paced = True
            for _ in range(2):
                left = heading
                for h in range(4):
                    if not maze.is_wall(h - left + 1):
                        maze.walk(h - left + 1)
                        maze.walk(Direction.BACK)
                        left = (h + 2) % 4
                maze.walk(heading + 2 - left + 1)
                maze.walk(Direction.BACK)
    """
    graded = grade(explorer("python", step=pacing, seed=seed), grids)
    assert set(verdicts(graded)) == {Verdict.RULE_BROKEN}
    assert graded.result.score == 70


@needs_jdk
@settings(max_examples=4)
@given(batches, seeds, st.sampled_from(["enum", "int"]))
def test_the_same_algorithm_gives_the_same_run_in_both_languages(grids, seed, form):
    python = grade(explorer("python", seed=seed), grids)
    java = grade(explorer("java", seed=seed, form=form), grids)
    assert java.result.score == 100
    assert [a.run for a in java.evidence["maze"].attempts] == [
        a.run for a in python.evidence["maze"].attempts
    ]
