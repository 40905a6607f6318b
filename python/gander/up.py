"""Gander as an engine of unified-planning."""

import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from unified_planning.engines import (
    Engine,
    LogLevel,
    LogMessage,
    OptimalityGuarantee,
    PlanGenerationResult,
    PlanGenerationResultStatus,
)
from unified_planning.engines.mixins import OneshotPlannerMixin
from unified_planning.environment import Environment, get_environment
from unified_planning.model import AbstractProblem, Problem, ProblemKind

import gander
from gander import _core
from gander._calls import StrPath, encode
from gander._up_writer import Writer

__all__ = ["GanderEngine", "register", "train"]

_FEATURES = {
    "ACTION_BASED",
    "FLAT_TYPING",
    "HIERARCHICAL_TYPING",
    "NEGATIVE_CONDITIONS",
    "DISJUNCTIVE_CONDITIONS",
    "EQUALITIES",
    "EXISTENTIAL_CONDITIONS",
    "UNIVERSAL_CONDITIONS",
    "CONDITIONAL_EFFECTS",
    "FORALL_EFFECTS",
    "STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    "FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    "ACTIONS_COST",
    "PLAN_LENGTH",
    "STATIC_FLUENTS_IN_ACTIONS_COST",
    "INT_NUMBERS_IN_ACTIONS_COST",
    "REAL_NUMBERS_IN_ACTIONS_COST",
    "UNDEFINED_INITIAL_NUMERIC",
}
_STATUSES = {
    gander.Status.SOLVED: PlanGenerationResultStatus.SOLVED_SATISFICING,
    gander.Status.UNSOLVABLE: PlanGenerationResultStatus.UNSOLVABLE_PROVEN,
    gander.Status.GAVE_UP: PlanGenerationResultStatus.UNSOLVABLE_INCOMPLETELY,
    gander.Status.OUT_OF_TIME: PlanGenerationResultStatus.TIMEOUT,
}
_UNSUPPORTED = 34


class GanderEngine(Engine, OneshotPlannerMixin):
    """Takes a `model`, and the other options of `gander.plan`, as its `params`."""

    def __init__(self, model: StrPath | None = None, **options: Any) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        self._model = None if model is None else gander.find_model(model)
        self._symbols = None if model is None else _core.model_symbols(encode(self._model))
        self._options = options

    @property
    def name(self) -> str:
        return "gander"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(_FEATURES, version=2)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        return bool(problem_kind <= GanderEngine.supported_kind())

    @staticmethod
    def satisfies(optimality_guarantee: OptimalityGuarantee) -> bool:
        return optimality_guarantee is OptimalityGuarantee.SATISFICING

    def _solve(
        self,
        problem: AbstractProblem,
        heuristic: Callable[[Any], float | None] | None = None,
        timeout: float | None = None,
        output_stream: IO[str] | None = None,
    ) -> PlanGenerationResult:
        assert isinstance(problem, Problem)
        if heuristic is not None:
            warnings.warn("Gander uses its own heuristics, and ignores the one given", stacklevel=3)
        options = self._options if timeout is None else {**self._options, "time_limit": timeout}
        writer = Writer(problem, self._symbols)
        with TemporaryDirectory(prefix="gander-") as folder:
            domain = writer.write_domain(Path(folder, "domain.pddl"))
            task = writer.write_problem(Path(folder, "problem.pddl"))
            try:
                result = gander.plan(domain, task, model=self._model, **options)
            except MemoryError:
                return PlanGenerationResult(PlanGenerationResultStatus.MEMOUT, None, self.name)
            except gander.GanderError as error:
                if error.code != _UNSUPPORTED:
                    raise
                log = [LogMessage(LogLevel.ERROR, str(error))]
                status = PlanGenerationResultStatus.UNSUPPORTED_PROBLEM
                return PlanGenerationResult(status, None, self.name, log_messages=log)
        if output_stream is not None:
            output_stream.write(result.plan.text if result.plan else f"; {result.status.name}\n")
        plan = writer.read_plan(result.plan) if result.plan else None
        metrics = {name: str(getattr(result, name)) for name in ("expanded", "evaluated", "generated")}
        return PlanGenerationResult(_STATUSES[result.status], plan, self.name, metrics)


def register(environment: Environment | None = None) -> None:
    """Makes the engine known as "gander"."""
    factory = get_environment(environment).factory
    if "gander" not in factory.engines:
        factory.add_engine("gander", __name__, GanderEngine.__name__)


def train(problems: Iterable[Problem], output: StrPath, **options: Any) -> gander.TrainedModel:
    """Learns a model from problems of one domain. The options are those of `gander.train`."""
    problems = list(problems)
    if not problems:
        raise ValueError("training needs at least one problem")
    with TemporaryDirectory(prefix="gander-") as folder:
        first = Writer(problems[0])
        domain = first.write_domain(Path(folder, "domain.pddl"))
        tasks = [
            Writer(problem, first.symbols()).write_problem(Path(folder, f"p{number}.pddl"))
            for number, problem in enumerate(problems, 1)
        ]
        return gander.train(domain, tasks, output, **options)
