"""The six roles, and what each may do. Pages and API both ask here."""

from enum import StrEnum, auto

ROLES = {
    "recorder": "Recorder",
    "pit_boss": "Pit boss",
    "surveillance": "Surveillance",
    "compliance": "Compliance",
    "regulator": "Regulator",
    "admin": "Admin",
}


class Right(StrEnum):
    SIGN_IN = auto()
    SEND_PLAY = auto()
    LIST_SESSIONS = auto()
    READ_FINDINGS = auto()
    REVIEW = auto()
    # see patterns, see and mark what is confidential, revise a log, decide what was escalated, set alerts
    OVERSEE = auto()
    SIGN_OFF = auto()
    KEEP_PLAN = auto()
    TAKE_PICKS = auto()  # never the pit's
    READ_REPORTS = auto()
    ISSUE_REPORTS = auto()
    READ_RULEBOOKS = auto()
    KEEP_RULEBOOKS = auto()
    READ_TRAIL = auto()
    READ_CUSTODY = auto()
    KEEP_CUSTODY = auto()  # record and correct steps with dice and cards, send their files, and put sets on hold
    KEEP_ROSTER = auto()
    ADMINISTER = auto()


_RECORDER = {Right.SIGN_IN, Right.SEND_PLAY, Right.LIST_SESSIONS, Right.READ_CUSTODY, Right.KEEP_CUSTODY}
_READER = {Right.SIGN_IN, Right.LIST_SESSIONS, Right.READ_FINDINGS, Right.READ_REPORTS, Right.READ_RULEBOOKS}
_PIT_BOSS = _RECORDER | _READER | {Right.REVIEW}
_SURVEILLANCE = _PIT_BOSS | {Right.READ_TRAIL, Right.OVERSEE, Right.TAKE_PICKS}
_KEEPER = {Right.KEEP_PLAN, Right.KEEP_RULEBOOKS, Right.KEEP_ROSTER}

RIGHTS = {
    "recorder": _RECORDER | {Right.TAKE_PICKS},
    "pit_boss": _PIT_BOSS,
    "surveillance": _SURVEILLANCE,
    "compliance": _SURVEILLANCE | _KEEPER | {Right.SIGN_OFF, Right.ISSUE_REPORTS},
    "regulator": _READER | {Right.READ_TRAIL, Right.READ_CUSTODY},
    "admin": {Right.SIGN_IN, Right.KEEP_ROSTER, Right.ADMINISTER},
}
