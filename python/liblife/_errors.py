"""What can go wrong. Each status of the C library has its own class."""
from __future__ import annotations


class LifeError(Exception):
    """The base of every error that the library reports."""


class ArgumentError(LifeError, ValueError):
    """An argument is wrong, or two contradict each other."""


class InputError(LifeError, ValueError):
    """A file, pattern or rule is malformed. `line` and `column` count from 1, or are None."""

    line: int | None = None
    column: int | None = None


class FileError(LifeError, OSError):
    """Reading or writing failed."""


class MemoryLimitError(LifeError, MemoryError):
    """The memory limit was reached, or the system refused memory."""


class LimitError(LifeError):
    """A stated limit on size or generations was reached."""


class RangeError(LifeError, OverflowError):
    """A number does not fit where 64 bits are all there is room for."""


class UnsupportedError(LifeError):
    """The chosen engine, kernel or format cannot do this job."""


class TooLargeError(LifeError):
    """The pattern is too large for the format. Macrocell holds it."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an in-place step after `generations` whole generations."""

    def __init__(self, generations: int) -> None:
        super().__init__(generations)
        self.generations = generations

    def __str__(self) -> str:
        return f"stopped after {self.generations} generations"


class LifeWarning(UserWarning):
    """A remark that is no error, such as that a format drops the generation."""


BY_STATUS: dict[int, type[LifeError]] = {
    1: ArgumentError, 2: InputError, 3: FileError, 4: MemoryLimitError, 5: LimitError,
    6: RangeError, 7: UnsupportedError, 8: TooLargeError,
}
