"""Writes a problem of unified-planning as PDDL, in the names that a model knows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from unified_planning.io import PDDLWriter
from unified_planning.model import Action, Object, Problem
from unified_planning.model.fluent import get_all_fluent_exp
from unified_planning.plans import ActionInstance, SequentialPlan

from gander import Plan

Symbols = Mapping[str, Sequence[str]]


def _loosely(name: str) -> str:
    return re.sub("[^a-z0-9]", "_", name.lower()).rstrip("_")


def _renamed(text: str) -> str:
    """The framework names the domain after the problem, but training has one domain for many problems."""
    return re.sub(r"(\(:?domain )[^)]*", r"\1unified-planning", text, count=1)


def _match(items: Iterable[Any], names: Sequence[str]) -> Iterator[tuple[Any, str]]:
    """Pairs each name with the item that has it, or else with the only one that is spelt nearly so."""
    unmatched = {item.name: item for item in items}
    missing = [name for name in names if name not in unmatched]
    yield from ((unmatched.pop(name), name) for name in names if name in unmatched)
    for name in missing:
        close = [other for other in unmatched if _loosely(other) == _loosely(name)]
        if len(close) == 1:
            yield unmatched.pop(close[0]), name


class _Sparse:
    """A problem without the atoms that are false by default. Listing those takes far longer than planning."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    @property
    def initial_values(self) -> dict[Any, Any]:
        values = dict(self._problem.explicit_initial_values)
        for fluent, default in self._problem.fluents_defaults.items():
            if not default.is_false():
                for atom in get_all_fluent_exp(self._problem, fluent):
                    values.setdefault(atom, default)
        return values


class Writer:
    """Left alone, the framework renames keywords and capitals, and drops constants that no action names."""

    def __init__(self, problem: Problem, symbols: Symbols | None = None) -> None:
        self._problem = problem
        self._writer = PDDLWriter(cast(Problem, _Sparse(problem)), rewrite_bool_assignments=True)
        if symbols is not None:
            self._adopt(symbols)

    def _adopt(self, symbols: Symbols) -> None:
        problem, writer = self._problem, self._writer
        constants = list(_match(problem.all_objects, symbols["constants"]))
        # Types, predicates and objects may share a name. Plans name only objects, so those come last.
        for item, name in (
            *_match(problem.user_types, symbols["types"]),
            *_match(problem.fluents, symbols["predicates"]),
            *constants,
        ):
            writer.otn_renamings[item] = name
            writer.nto_renamings[name] = item
        writer.get_domain()
        assert writer.domain_objects is not None
        for constant, _ in constants:
            writer.domain_objects.setdefault(constant.type, set()).add(constant)

    def symbols(self) -> Symbols:
        """The names in the domain that it has written."""
        constants = [item for items in (self._writer.domain_objects or {}).values() for item in items]
        groups: dict[str, Iterable[Any]] = {
            "types": self._problem.user_types,
            "predicates": self._problem.fluents,
            "constants": constants,
        }
        names = self._writer.otn_renamings
        return {group: [names[item] for item in items if item in names] for group, items in groups.items()}

    def write_domain(self, file: Path) -> Path:
        file.write_text(_renamed(self._writer.get_domain()), encoding="utf-8")
        return file

    def write_problem(self, file: Path) -> Path:
        file.write_text(_renamed(self._writer.get_problem()), encoding="utf-8")
        return file

    def read_plan(self, plan: Plan) -> SequentialPlan:
        steps = []
        for step in plan.steps:
            action, *items = map(self._writer.get_item_named, step[1:-1].split())
            assert isinstance(action, Action)
            steps.append(ActionInstance(action, [item for item in items if isinstance(item, Object)]))
        return SequentialPlan(steps, self._problem.environment)
