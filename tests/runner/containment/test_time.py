"""Hand-ins that would never end."""

import pytest

from tests.runner.containment.court import VENUES, court_in
from tests.runner.containment.culprits import sources
from tests.support.grading import codes, hand_in, verdicts

ENDINGS = {
    "busy_loop": "cpu_time",
    "loop_in_catch_all": "cpu_time",
    "spin_in_a_thread_and_wait": "cpu_time",
    "sleep": "wall_time",
    "wait_on_protocol": "wall_time",
    "half_frame_then_silence": "wall_time",
}


@pytest.fixture(scope="module", params=VENUES)
def court(request):
    with court_in(request.param, seconds=0.35, compile_seconds=3) as court:
        yield court


@pytest.mark.parametrize("misdeed", ENDINGS)
@pytest.mark.sampled
def test_it_costs_that_maze_only(court, scene, misdeed):
    attempt = court.try_misdeed(misdeed, scene)
    assert (attempt.verdict, attempt.run.ending) == ("time_limit", ENDINGS[misdeed])


@pytest.mark.slow
def test_a_source_that_stalls_the_compiler(court, scene):
    """Left alone, either compiler would be done in about a minute."""
    files = sources(court.language)
    if court.language == "python":
        arguments = ",".join(f"a{number}=0" for number in range(50_000))
        files["explorer.py"] += f"\ndef unused(): dict({arguments})"
        assert verdicts(court.hear(hand_in(files), scene)) == ["time_limit"] * 2
    else:
        files["Explorer.java"] += "interface A0 {} interface B0 {}" + "".join(
            f"interface {name}{n + 1} extends A{n}, B{n} {{}}" for n in range(22) for name in "AB"
        )
        graded = court.hear(hand_in(files), scene)
        assert (verdicts(graded), codes(graded)) == (["not_run"] * 2, ["compile_error"])
