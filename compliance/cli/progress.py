"""A progress bar for long files, on a terminal only."""

import sys
from typing import Self

_LONG = 1_000_000  # bytes
_READING = 0.4  # its share of the time


class Progress:
    def __init__(self, name: str, size: int) -> None:
        self._size = size
        self._bar = None
        if size >= _LONG and sys.stderr.isatty():
            from tqdm import tqdm  # slow to import, and a short file has no use for it

            self._bar = tqdm(total=1.0, desc=name, leave=False, bar_format="{l_bar}{bar}| {remaining} left")
        self._done = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def read(self, bytes_read: int) -> None:
        self._show(_READING * bytes_read / self._size)

    def replayed(self, share: float) -> None:
        self._show(max(self._done, _READING) + (1 - _READING) * share)

    def _show(self, done: float) -> None:
        self._done = min(done, 1.0)
        if self._bar is not None:
            self._bar.update(self._done - self._bar.n)
