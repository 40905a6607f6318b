from fractions import Fraction

import pytest
from conftest import command
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import ValidationResultStatus
from unified_planning.io import PDDLReader, PDDLWriter
from unified_planning.shortcuts import (
    Fluent,
    InstantaneousAction,
    IntType,
    MinimizeActionCosts,
    Object,
    OneshotPlanner,
    PlanValidator,
    Problem,
    Real,
    UserType,
)

import gander
import gander.up
from gander._up_writer import Writer

gander.up.register()


def solve(problem, timeout=None, **params):
    with OneshotPlanner(name="gander", params=params) as planner:
        result = planner.solve(problem, timeout=timeout)
    if result.plan is not None:
        assert result.status is Status.SOLVED_SATISFICING
        with PlanValidator(name="sequential_plan_validator") as validator:
            validator.skip_checks = True
            assert validator.validate(problem, result.plan).status is ValidationResultStatus.VALID
    return result


def corridor(length, gap=None):
    """Its names all have to be rewritten for PDDL."""
    room = UserType("Room")
    here, door = Fluent("Is Here", r=room), Fluent("domain", a=room, b=room)
    walk = InstantaneousAction("Walk!", a=room, b=room)
    walk.add_precondition(here(walk.a) & door(walk.a, walk.b))
    walk.add_effect(here(walk.a), False)
    walk.add_effect(here(walk.b), True)
    problem = Problem(f"corridor {length}")
    problem.add_fluent(here, default_initial_value=False)
    problem.add_fluent(door, default_initial_value=False)
    problem.add_action(walk)
    rooms = [Object(f"{number} B", room) for number in range(length + 1)]
    problem.add_objects(rooms)
    for number in set(range(length)) - {gap}:
        problem.set_initial_value(door(rooms[number], rooms[number + 1]), True)
    problem.set_initial_value(here(rooms[0]), True)
    problem.add_goal(here(rooms[-1]))
    return problem


def test_problems_made_in_python_train_and_plan(tmp_path):
    model = gander.up.train(map(corridor, (2, 3, 4)), tmp_path / "model", rounds=1, without="larger-tasks")
    assert len(solve(corridor(12), model=model).plan.actions) == 12


def test_atoms_that_are_true_by_default_are_written():
    problem = corridor(3, gap=1)
    door = problem.fluent("domain")
    problem.fluents_defaults[door] = problem.environment.expression_manager.TRUE()
    problem.set_initial_value(door(problem.object("0 B"), problem.object("3 B")), False)
    assert len(solve(problem).plan.actions) == 2


def test_statuses_are_true(canals):
    assert solve(corridor(3, gap=1)).status is Status.UNSOLVABLE_PROVEN
    large = PDDLReader().parse_problem(canals.domain, canals.large)
    assert solve(large, timeout=0.05, search="astar", heuristic="blind").status is Status.TIMEOUT
    fractional = corridor(2)
    fractional.add_quality_metric(MinimizeActionCosts({}, default=Real(Fraction(1, 2))))
    assert solve(fractional).status is Status.UNSUPPORTED_PROBLEM
    numeric = corridor(2)
    numeric.add_fluent("fuel", IntType(), default_initial_value=0)
    numeric.action("Walk!").add_increase_effect(numeric.fluent("fuel"), 1)
    assert not gander.up.GanderEngine.supports(numeric.kind)


def test_a_model_of_another_domain_is_refused(canals):
    with pytest.raises(gander.GanderError, match="another domain"):
        solve(corridor(2), model=canals.model)


def test_costs_and_conditional_effects():
    texts = command("generate", "irrigation", "--domain"), command("generate", "irrigation", "--size=3")
    assert solve(PDDLReader().parse_problem_string(*texts)).plan is not None


def test_a_model_trained_on_files_guides_the_engine(canals):
    result = solve(PDDLReader().parse_problem(canals.domain, canals.large), model=canals.model)
    assert result.plan is not None and int(result.metrics["expanded"]) > 0


def test_a_model_sees_the_same_features_after_rewriting(tmp_path):
    # Two keywords, a constant that no action names, and an object of the root type.
    texts = {
        "domain": """(define (domain office) (:requirements :typing)
          (:types define - object desk - define) (:constants home - desk)
          (:predicates (problem ?n - define) (has ?o - object ?n - define))
          (:action fetch :parameters (?o - object ?n - define)
            :precondition (problem ?n) :effect (has ?o ?n)))""",
        "problem": """(define (problem monday) (:domain office)
          (:objects pen - object one - define other - desk)
          (:init (problem home) (problem one) (has one other)) (:goal (and (has pen home) (has pen one))))""",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    original = gander.features(tmp_path / "domain", tmp_path / "problem")
    model = tmp_path / "model"
    original.save_columns(model)
    problem = PDDLReader().parse_problem_string(*texts.values())
    assert "(problem_ " in PDDLWriter(problem).get_domain()

    writer = Writer(problem, gander._core.model_symbols(bytes(model)))
    files = writer.write_domain(tmp_path / "d"), writer.write_problem(tmp_path / "p")
    rewritten = gander.features(*files, columns=model)
    assert rewritten.unknown_colours == 0 and (rewritten.matrix != original.matrix).nnz == 0
    assert len(solve(problem, model=model).plan.actions) == 2
