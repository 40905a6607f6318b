"""The tests expect the built `gander` command on the PATH, as ctest arranges."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

import gander


def command(*arguments, code=0, **options):
    done = subprocess.run(["gander", *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == code, done.stderr
    return done.stdout if code == 0 else done.stderr


@dataclass
class Suite:
    domain: Path
    tasks: list[Path]
    plans: Path
    large: Path
    model: gander.TrainedModel


@pytest.fixture(scope="session")
def canals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("canals")
    command("generate", "canals", "--output", folder)
    domain, plans = folder / "domain.pddl", folder / "plans"
    tasks = sorted((folder / "training/easy").iterdir())[:6]
    model = gander.train(
        domain, tasks, folder / "canals.model", rounds=1, threads=1, without="larger-tasks", save_plans=plans
    )
    return Suite(domain, tasks, plans, folder / "testing/easy/p03.pddl", model)
