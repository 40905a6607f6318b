import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from conftest import command

import gander

HOPELESS = {"search": "astar", "heuristic": "blind"}


def test_the_package_has_the_version_of_the_library():
    assert (
        f'\nversion = "{gander.__version__}"\n' in (Path(__file__).parents[2] / "pyproject.toml").read_text()
    )


def test_a_trained_model_plans_as_the_command_does(canals, tmp_path):
    assert canals.model.labelled == canals.model.tasks == len(canals.tasks)
    result = gander.plan(canals.domain, canals.large, model=canals.model)
    file = tmp_path / "plan"
    totals = command(
        "plan", canals.domain, canals.large, "--model", canals.model.path, "--plan-file", file, "--json"
    )
    assert result.status is gander.Status.SOLVED
    assert result.plan.text == file.read_text()
    assert result.expanded == json.loads(totals)["expanded"]
    for plan in (result.plan, file, list(result.plan.steps)):
        assert gander.validate(canals.domain, canals.large, plan) == gander.Verdict(
            True, result.plan.cost, None, ""
        )


def test_a_gnn_is_trained_and_plans_without_the_classical_searches(canals, tmp_path):
    options = {"plans": canals.plans, "rounds": 1, "depth": 1, "without": "larger-tasks"}
    model = gander.train(
        canals.domain, canals.tasks, tmp_path / "gnn", kind="gnn", width=16, updates=200, **options
    )
    assert "a GNN of depth 1, width 16, max" in model.members[0]
    result = gander.plan(canals.domain, canals.tasks[-1], model=model, fallback=False)
    assert gander.validate(canals.domain, canals.tasks[-1], result.plan)
    with pytest.raises(gander.GanderError, match="only a GNN"):
        gander.train(canals.domain, canals.tasks, tmp_path / "wl", width=16)


def test_training_writes_what_the_command_writes(canals, tmp_path):
    options = {
        "plans": canals.plans,
        "rounds": 1,
        "depth": 1,
        "fit": "ranking",
        "seed": 3,
        "without": "larger-tasks",
    }
    said = []
    model = gander.train(canals.domain, canals.tasks, tmp_path / "a", on_progress=said.append, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    command("train", canals.domain, *canals.tasks, "--output", tmp_path / "b", *flags)
    assert model.path.read_text() == (tmp_path / "b").read_text()
    assert said[0].startswith("round 1")


def test_invalid_plans_name_their_step(canals):
    steps = gander.plan(canals.domain, canals.large).plan.steps
    assert gander.validate(canals.domain, canals.large, [steps[0], "(fly)"]).failed_step == 2
    short = gander.validate(canals.domain, canals.large, steps[:-1])
    assert not short and short.failed_step is None and "goal" in short.reason


def test_faults_raise(canals, tmp_path):
    broken = tmp_path / "broken.pddl"
    broken.write_bytes(b"(define (problem caf\xe9)")
    for problem, options, code, words in [
        (broken, {}, 31, "broken.pddl:1"),
        (tmp_path / "absent", {}, 36, "absent"),
        (canals.large, {"model": "absent"}, 36, "no shipped model"),
        (canals.large, {"model": canals.domain}, 31, "not a Gander model"),
        (canals.large, {"search": "absent"}, 36, "absent"),
        (canals.large, {"heuristic": "absent"}, 36, "absent"),
    ]:
        with pytest.raises(gander.GanderError, match=words) as raised:
            gander.plan(canals.domain, problem, **options)
        assert pickle.loads(pickle.dumps(raised.value)).code == code
    for options in ({"threads": 0}, {"time_limit": 0}, {"seed": -1}):
        with pytest.raises(ValueError, match=next(iter(options))):
            gander.plan(canals.domain, canals.large, **options)
    with pytest.raises(gander.GanderError, match="would replace the input"):
        gander.train(canals.domain, canals.tasks, canals.domain)


def test_time_limits(canals, tmp_path):
    result = gander.plan(canals.domain, canals.large, time_limit=0.05, **HOPELESS)
    assert (result.status, result.plan) == (gander.Status.OUT_OF_TIME, None)
    with pytest.raises(gander.GanderError, match="time limit"):
        gander.train(canals.domain, canals.tasks, tmp_path / "model", time_limit=1e-9)


def test_an_unfinished_training_keeps_the_earlier_model(canals, tmp_path):
    output = tmp_path / "model"
    output.write_text("earlier")
    train = partial(gander.train, canals.domain, canals.tasks[:2], output, rounds=1, depth=1, threads=1)

    def interrupt(_):
        if output.read_text() != "earlier":
            with pytest.raises(gander.GanderError, match="another run is writing it"):
                train()
            raise LookupError

    with pytest.raises(LookupError):
        train(on_progress=interrupt)
    assert (tmp_path / "model.before-training").read_text() == "earlier"
    train()
    assert list(tmp_path.iterdir()) == [output]


def test_a_callback_can_end_an_anytime_search(canals):
    def enough(plan):
        raise LookupError(plan.cost)

    with pytest.raises(LookupError):
        gander.plan(canals.domain, canals.large, anytime=True, threads=2, on_plan=enough)


def test_threads_plan_side_by_side(canals):
    def solve(task):
        return gander.plan(canals.domain, task, model=canals.model)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, canals.tasks)) == list(map(solve, canals.tasks))


@pytest.mark.parametrize(
    "call",
    [f"plan(domain, large, **{HOPELESS})", "train(domain, [large] * 50, 'model', rounds=99, threads=1)"],
)
def test_ctrl_c_stops_a_job_while_other_threads_run(canals, tmp_path, call):
    # The timer could not fire if the job held the GIL.
    script = f"""
import gander, signal, sys, threading
domain, large = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, print, ["running"], dict(flush=True)).start()
try:
    gander.{call}
except KeyboardInterrupt:
    print("interrupted")
"""
    arguments = [sys.executable, "-c", script, canals.domain, canals.large]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "interrupted\n"
        finally:
            child.kill()
