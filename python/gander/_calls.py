"""What all calls into the C++ library share: arguments, errors and stopping."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias, TypeVar

from gander import _core

StrPath: TypeAlias = str | os.PathLike[str]
Result = TypeVar("Result")

_MODELS = Path(__file__).parent / "models"


class GanderError(Exception):
    """A fault in a file or an argument. `code` is what the `gander` command would exit with."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


def shipped_models() -> tuple[str, ...]:
    """The names of the trained models that come with Gander."""
    return _core.shipped_models(encode(_MODELS))


def find_model(model: StrPath) -> Path:
    """The file of this name if there is one, and otherwise the shipped model."""
    return Path(os.fsdecode(_core.find_model(encode(model), encode(_MODELS))))


def encode(path: StrPath | None) -> bytes:
    encoded = b"" if path is None else os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path cannot hold a null character")
    return encoded


def encode_all(paths: StrPath | Iterable[StrPath]) -> list[bytes]:
    return [encode(paths)] if isinstance(paths, str | os.PathLike) else [encode(path) for path in paths]


def encode_model(model: StrPath | None) -> bytes:
    return encode(None if model is None else find_model(model))


def check_at_least(minimum: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < minimum:
            raise ValueError(f"{name} must be at least {minimum}, not {number}")


def is_paper(preset: str | None) -> bool:
    if preset not in (None, "paper"):
        raise ValueError(f"the only preset is 'paper', not {preset!r}")
    return preset is not None


def run(job: Callable[[_core.Stop], Result], time_limit: float | None = None) -> Result:
    """Runs the job on another thread, as Python handles signals only while its main thread is in Python."""
    stop = _core.Stop()
    if time_limit is not None:
        if not time_limit > 0:
            raise ValueError(f"time_limit must be positive, not {time_limit}")
        stop.after(time_limit)
    with ThreadPoolExecutor(1, "gander") as pool:
        try:
            return pool.submit(job, stop).result()
        finally:
            stop.request()
