"""What verifying a report proved, and what it did not."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pyhanko.pdf_utils.misc import PdfDecodeLimitError

from audit.verifying.attachments import TooLargeError
from audit.verifying.bundle import Data

_NEVER_PROVED = (
    "That the reviewers' decisions, payments and findings added by hand are right.",
    "That the printed pages say what the attachments say. Hold the totals above against page one.",
    "That the certificate is the casino's. That depends on how you came by it.",
)
NOT_PROVED = (
    "That the events are what happened at the tables, or that every session is in the report.",
    "What it states of the audit plan, picks, error rates, coaching, incidents and custody. That is the casino's word.",
    *_NEVER_PROVED,
)
NOT_PROVED_OF_A_PACK = (
    "That these are all the findings that matter. It is a selection, and no audit of its sessions.",
    "That the events are what happened at the tables, or that the stills show them.",
    *_NEVER_PROVED,
)
NOT_PROVED_OF_A_PACKET = (
    "That the facts and times are true, or that what is recorded as done was done. That is the casino's word.",
    "That its history, its files and its linked play are complete, or that a letter reached the patron.",
    "That the jurisdiction's figures are the current law, or that it was the one in force.",
    "The time for saving the video, which turns on the casino's recorder; and deadlines that were later replaced.",
    "That the events are what happened at the table, or that they are the play in question.",
    *_NEVER_PROVED,
)


@dataclass
class Packed:
    """What a packet holds of its incident."""

    number: str
    sessions_replayed: int = 0
    jurisdiction: str = ""
    deadlines: list[str] = field(default_factory=list)
    money: Data = field(default_factory=dict)


@dataclass
class Selected:
    """What an evidence pack holds, of what there is."""

    findings: int = 0  # of the replay
    of: int = 0  # that the replay of its sessions gives
    by_hand: int = 0  # which no replay proves


@dataclass
class Verification:
    proved: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # Results that cannot be reproduced because a later engine made them. They are no sign of tampering.
    differences: list[str] = field(default_factory=list)
    # Results that their own engine reproduces, and today's would not give. They do not stop it verifying.
    today: list[str] = field(default_factory=list)
    manifest: Data | None = None
    totals: Data | None = None
    rulebooks: list[str] = field(default_factory=list)
    table_limits: list[str] = field(default_factory=list)  # which the casino states, and no log shows
    selection: Selected | None = None  # only of an evidence pack
    incident: Packed | None = None  # only of a packet

    @property
    def not_proved(self) -> tuple[str, ...]:
        if self.incident:
            return NOT_PROVED_OF_A_PACKET
        return NOT_PROVED_OF_A_PACK if self.selection else NOT_PROVED

    @property
    def verified(self) -> bool:
        return not (self.faults or self.differences)

    def prove(self, claim: str, part: str, faults: Callable[[], Iterable[str]]) -> bool:
        """Notes the ``claim`` as proved if reading the ``part`` finds nothing against it."""
        before = len(self.faults) + len(self.differences)
        try:
            self.faults += faults()
        except (TooLargeError, PdfDecodeLimitError) as error:
            cause = str(error).rstrip(".")
            self.faults.append(f"The file is too large to verify: {cause}. No report is issued beyond that limit.")
        except Exception as error:  # the file is a stranger's, and may be damaged in any way
            cause = f"{type(error).__name__}: {str(error)[:200]}"
            self.faults.append(f"The file is damaged: {part} cannot be read ({cause}).")
        holds = len(self.faults) + len(self.differences) == before
        if holds:
            self.proved.append(claim)
        return holds
