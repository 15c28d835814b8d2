"""What copies of a replay have in common."""

from typing import Self


class Shared:
    """Rules, not play: a copy of a replay uses the same one."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self
