"""What a worker's JUnit tasks share: the jars, the guest, a warm compiler and compiled tests."""

from contextlib import closing

from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.building import Built, build
from grader.exercises.tests.java.compiler import WarmCompiler
from grader.exercises.tests.java.drivers import Drivers
from grader.exercises.tests.java.fitting import Fitter
from grader.exercises.tests.java.guest import JUnitGuest
from grader.exercises.tests.java.jars import Jars
from grader.exercises.tests.java.plan import Plan
from grader.exercises.tests.java.referee import Referee
from grader.model.command import Scratch
from grader.runner.workbench import Workbench

_STACKS_MB = 128


class Workshop:
    """The guest is built when it is first needed."""

    def __init__(self, bench: Workbench, jars: Jars) -> None:
        self._bench, self._guest = bench, JUnitGuest(jars)
        self.settings, self.jars = bench.settings, jars
        self.compiler = WarmCompiler(lambda: bench.tools("java", self._guest))
        self.fitter, self.drivers = Fitter(self.compiler), Drivers(self.compiler)

    def build(self, work: Work, plan: Plan, own: Built | None = None) -> Built:
        return build(work, plan, self.compiler, self.jars.course_classes, own)

    def referee(self, scratch: Scratch) -> Referee:
        sizes = self.settings.limits.memory_mb, _STACKS_MB
        return Referee(self._bench.start("java", self._guest, "", sizes, scratch))

    def prove(self) -> None:
        """Raises GraderFailure unless a guest gets the memory and threads that it is promised."""
        self._bench.verify("java")
        with closing(self.referee(Scratch())) as referee:
            referee.prove()
