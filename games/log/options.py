"""What a reader may be told, where a file alone cannot say."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.log.profile import Profile


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    time_zone: tzinfo | None = None  # of times with no offset
    date_order: str | None = None  # dmy or mdy
    decimal_mark: str | None = None  # . or ,
    wagers: frozenset[str] = frozenset()  # a rulebook's own wagers, beyond those that the format names
    profile: "Profile | None" = None  # for someone else's export
