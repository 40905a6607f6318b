from collections.abc import Callable
from typing import Any

version: str

class Stop:
    def after(self, seconds: float, /) -> None: ...
    def request(self) -> None: ...

class Table:
    @property
    def columns(self) -> int: ...
    @property
    def unknown_colours(self) -> int: ...
    def tasks(self) -> tuple[str, ...]: ...
    def names(self) -> str: ...
    def rows(self) -> list[tuple[int, int, int, int]]: ...
    def take_entries(self) -> bytes: ...
    def save_columns(self, file: bytes, /) -> None: ...

def plan(
    stop: Stop,
    domain: bytes,
    problem: bytes,
    model: bytes,
    search: str,
    heuristic: str,
    threads: int,
    seed: int,
    shorten: bool,
    anytime: bool,
    device: str,
    fallback: bool,
    on_plan: Callable[[dict[str, Any]], object],
) -> dict[str, int]: ...
def train(
    stop: Stop,
    domain: bytes,
    tasks: list[bytes],
    output: bytes,
    plans: bytes,
    save_plans: bytes,
    rounds: int | None,
    threads: int | None,
    seed: int,
    is_paper: bool,
    depth: int | None,
    multiset: bool,
    static_atoms: bool,
    fit: str | None,
    without: list[str],
    kind: str,
    aggregation: str,
    width: int | None,
    updates: int | None,
    device: str,
    on_progress: Callable[[str], object],
) -> dict[str, Any]: ...
def validate(domain: bytes, problem: bytes, file: bytes | None, steps: bytes) -> dict[str, Any]: ...
def features(
    stop: Stop,
    domain: bytes,
    tasks: list[bytes],
    plans: bytes,
    depth: int | None,
    multiset: bool,
    static_atoms: bool,
    is_paper: bool,
    columns: bytes,
    member: int,
    like: Table | None,
) -> Table: ...
def model_symbols(file: bytes, /) -> dict[str, tuple[str, ...]]: ...
def shipped_models(folder: bytes, /) -> tuple[str, ...]: ...
def find_model(name: bytes, folder: bytes, /) -> bytes: ...
