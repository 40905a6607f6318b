"""Finding plans and checking them."""

import enum
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from gander import _core
from gander._calls import StrPath, check_at_least, encode, encode_model, run


class Status(enum.Enum):
    """How a search ended. The values are the exit codes of `gander plan`."""

    SOLVED = 0
    UNSOLVABLE = 11
    GAVE_UP = 12
    OUT_OF_TIME = 23


@dataclass(frozen=True)
class Plan:
    steps: tuple[str, ...]
    """As in "(drive truck depot market)"."""
    cost: int
    text: str = field(repr=False)
    """The plan file."""


@dataclass(frozen=True)
class PlanResult:
    status: Status
    plan: Plan | None
    expanded: int
    evaluated: int
    generated: int


@dataclass(frozen=True)
class Verdict:
    valid: bool
    cost: int | None
    failed_step: int | None
    """Counts from 1. It is None if every step applies."""
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def plan(
    domain: StrPath,
    problem: StrPath,
    *,
    model: StrPath | None = None,
    time_limit: float | None = None,
    search: Literal["auto", "gbfs", "astar"] = "auto",
    heuristic: Literal["blind", "goalcount", "max", "add", "ff", "lmcut"] | None = None,
    threads: int = 1,
    seed: int = 0,
    shorten: bool = True,
    anytime: bool = False,
    device: Literal["cpu", "cuda"] = "cpu",
    fallback: bool = True,
    on_plan: Callable[[Plan], object] | None = None,
) -> PlanResult:
    """Finds a plan, as `gander plan` does. `model` is a file or the name of a shipped model.

    `on_plan` is called, on another thread, with each plan that is better than those before it.
    """
    check_at_least(1, threads=threads)
    check_at_least(0, seed=seed)
    files = encode(domain), encode(problem), encode_model(model)
    best: Plan | None = None

    def keep(fields: dict[str, Any]) -> None:
        nonlocal best
        best = Plan(**fields)
        if on_plan is not None:
            on_plan(best)

    arguments = *files, search, heuristic or "", threads, seed, shorten, anytime, device, fallback
    totals = run(lambda stop: _core.plan(stop, *arguments, keep), time_limit)
    return PlanResult(Status(totals.pop("status")), best, **totals)


def validate(domain: StrPath, problem: StrPath, plan: Plan | StrPath | Iterable[str]) -> Verdict:
    """Checks a plan, which is a `Plan`, a file or a list of steps."""
    if isinstance(plan, str | os.PathLike):
        return Verdict(**_core.validate(encode(domain), encode(problem), encode(plan), b""))
    steps = "\n".join(plan.steps if isinstance(plan, Plan) else plan).encode("utf-8", "surrogateescape")
    return Verdict(**_core.validate(encode(domain), encode(problem), None, steps))
