"""Learning a model."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from gander import _core
from gander._calls import StrPath, check_at_least, encode, encode_all, is_paper, run


@dataclass(frozen=True)
class TrainedModel:
    """What training has written. It can be given wherever the path of a model is expected."""

    path: Path
    members: tuple[str, ...]
    rounds: int
    tasks: int
    labelled: int
    """How many of the tasks it has plans for."""
    quality: float
    """The mean of the teacher's plan cost over the model's."""
    trust: str

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def train(
    domain: StrPath,
    tasks: StrPath | Iterable[StrPath],
    output: StrPath,
    *,
    plans: StrPath | None = None,
    save_plans: StrPath | None = None,
    time_limit: float | None = 295,
    rounds: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    preset: Literal["paper"] | None = None,
    depth: int | None = None,
    multiset: bool = False,
    static_atoms: bool = False,
    fit: Literal["ranking", "precedent", "regression", "svr", "gp"] | None = None,
    without: str | Iterable[str] = (),
    kind: Literal["wl", "gnn"] = "wl",
    aggregation: Literal["max", "mean", "sum"] | None = None,
    width: int | None = None,
    updates: int | None = None,
    device: Literal["cpu", "cuda"] = "cpu",
    on_progress: Callable[[str], object] | None = None,
) -> TrainedModel:
    """Learns a model from task files or folders, as `gander train` does.

    `output` always holds the best model so far, so Ctrl-C loses little. Writing none raises `GanderError`.
    """
    check_at_least(1, rounds=rounds, threads=threads, width=width, updates=updates)
    check_at_least(0, seed=seed, depth=depth)
    job = partial(
        _core.train,
        domain=encode(domain),
        tasks=encode_all(tasks),
        output=encode(output),
        plans=encode(plans),
        save_plans=encode(save_plans),
        rounds=rounds,
        threads=threads,
        seed=seed,
        is_paper=is_paper(preset),
        depth=depth,
        multiset=multiset,
        static_atoms=static_atoms,
        fit=fit,
        without=[without] if isinstance(without, str) else list(without),
        kind=kind,
        aggregation=aggregation or "",
        width=width,
        updates=updates,
        device=device,
        on_progress=on_progress or (lambda _: None),
    )
    return TrainedModel(Path(output).absolute(), **run(job, time_limit))
