"""Runs an experiment with Downward Lab itself, as docs/install.md describes."""

import json
import subprocess
import sys

import gander

EXPERIMENT = """
from downward.experiment import FastDownwardExperiment as Downward
from lab.environments import LocalEnvironment
from lab.experiment import Experiment

experiment = Experiment(environment=LocalEnvironment(processes=1))
for name, arguments in {runs}.items():
    run = experiment.add_run()
    run.add_command("planner", ["gander", "plan", *arguments], time_limit=1 if name == "signal" else 60)
    run.set_property("id", [name])
experiment.add_parser(Downward.EXITCODE_PARSER)
experiment.add_parser(Downward.SINGLE_SEARCH_PARSER)
experiment.add_step("build", experiment.build)
experiment.add_step("start", experiment.start_runs)
experiment.add_step("parse", experiment.parse)
experiment.add_fetcher(name="fetch")
experiment.run_steps()
"""


def test_lab_reads_every_outcome(canals, tmp_path):
    domain, large, model = str(canals.domain), str(canals.large), str(canals.model.path)
    (tmp_path / "d").write_text(
        "(define (domain d) (:predicates (p) (q)) (:action a :precondition (q) :effect (p)))"
    )
    (tmp_path / "p").write_text("(define (problem p) (:domain d) (:init) (:goal (p)))")
    hopeless = [domain, large, "--search=astar", "--heuristic=blind"]
    runs = {
        "solved": [domain, large, "--model", model],
        "anytime": [domain, str(canals.tasks[2]), "--anytime"],
        "unsolvable": [str(tmp_path / "d"), str(tmp_path / "p")],
        "time": [*hopeless, "--time-limit=0.05"],
        "memory": [*hopeless, "--memory-limit=1"],
        "signal": hopeless,
    }
    (tmp_path / "trial.py").write_text(EXPERIMENT.format(runs=runs))
    subprocess.run([sys.executable, "trial.py", "--all"], cwd=tmp_path, check=True)
    results = json.loads((tmp_path / "data/trial-eval/properties").read_text())

    assert {name: (run["error"], run["coverage"]) for name, run in results.items()} == {
        "solved": ("success", 1),
        "anytime": ("success", 1),
        "unsolvable": ("search-unsolvable", 0),
        "time": ("search-out-of-time", 0),
        "memory": ("search-out-of-memory", 0),
        "signal": ("search-out-of-time", 0),
    }
    assert not any(run.get("unexplained_errors") for run in results.values())
    solved, expected = results["solved"], gander.plan(domain, large, model=model)
    assert (solved["cost"], solved["plan_length"]) == (expected.plan.cost, len(expected.plan.steps))
    assert (solved["expansions"], solved["evaluated"], solved["generated"]) == (
        expected.expanded,
        expected.evaluated,
        expected.generated,
    )
    assert 0 < solved["search_time"] <= solved["total_time"] and solved["memory"] > 0
