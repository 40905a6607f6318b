"""WL features as SciPy matrices."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Literal

from gander import _core
from gander._calls import StrPath, check_at_least, encode, encode_all, encode_model, is_paper, run


class Features:
    """The feature counts of states, with a row for each state."""

    def __init__(self, table: _core.Table) -> None:
        # These take longer to import than most plans take to find.
        import numpy as np
        from scipy.sparse import csr_array

        self._table = table
        ends, tasks, steps, costs = np.array(table.rows(), dtype=np.int64).reshape(-1, 4).T
        columns, counts = np.frombuffer(table.take_entries(), dtype=np.int32).reshape(-1, 2).T
        # Much of scikit-learn takes only 32-bit indices.
        index: type[np.int32 | np.int64] = np.int32 if len(counts) < 2**31 else np.int64
        starts = np.zeros(len(ends) + 1, dtype=index)
        starts[1:] = ends
        files = table.tasks()

        self.matrix: csr_array[np.int32] = csr_array(
            (counts.astype(np.int32), columns.astype(np.int32), starts), shape=(len(ends), table.columns)
        )
        self.labels = costs.astype(np.int64)
        """The cost that is left of the plan, or 0 without plans."""
        self.rows: list[tuple[str, int]] = [
            (files[task], int(step)) for task, step in zip(tasks, steps, strict=True)
        ]
        """The task's file, and the number of steps that lead to the state."""
        self.unknown_colours = table.unknown_colours
        """How many counts the given columns had no place for."""

    @cached_property
    def names(self) -> list[str]:
        """Each column's WL round and condition. "#7" in a name is column 6, as files count from 1."""
        return self._table.names().split("\n")[:-1]

    def save_columns(self, file: StrPath) -> None:
        """Keeps the columns, to be given as `columns` later."""
        self._table.save_columns(encode(file))


def features(
    domain: StrPath,
    tasks: StrPath | Iterable[StrPath],
    *,
    plans: StrPath | None = None,
    depth: int | None = None,
    multiset: bool = False,
    static_atoms: bool = False,
    preset: Literal["paper"] | None = None,
    columns: Features | StrPath | None = None,
    member: int = 1,
) -> Features:
    """Counts the features of initial states, or of the states along `plans`, as `gander features` does.

    `columns` keeps those of earlier features, of a file from `save_columns`, or of a `member` of a model.
    """
    check_at_least(0, depth=depth)
    check_at_least(1, member=member)
    model, like = (b"", columns._table) if isinstance(columns, Features) else (encode_model(columns), None)
    job = partial(
        _core.features,
        domain=encode(domain),
        tasks=encode_all(tasks),
        plans=encode(plans),
        depth=depth,
        multiset=multiset,
        static_atoms=static_atoms,
        is_paper=is_paper(preset),
        columns=model,
        member=member,
        like=like,
    )
    return Features(run(job))
