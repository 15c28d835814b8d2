"""What a set's entries can leave open. Each is listed as not checked, and is no breach."""

from datetime import timedelta

from games.custody.breaches import NotChecked

LONGEST_UNSEEN = timedelta(days=7)  # Boxperson's allowance for a spare in the pit; no rule gives one

NO_TABLE = NotChecked("set_in_two_places", "A set was put in play twice, and one of the entries names no table.")
OTHER_TABLE = NotChecked(
    "set_in_two_places", "A set was taken from another table than the log had it on. It was moved, or a table is wrong."
)
NO_ISSUE = NotChecked("witness_missing", "A set went from the store into play with no issue on record.")
NO_START = NotChecked("set_too_long_in_play", "A set was withdrawn, and no entry says when it went in play.")
UNSEEN = NotChecked(
    "set_too_long_in_play",
    f"A set was issued over {LONGEST_UNSEEN.days} days ago, and has been neither put in play nor returned.",
)
NOT_COLLECTED = NotChecked(
    "set_not_cancelled", "A set was withdrawn long ago and never collected, so its time to cancel has not started."
)
USED_AND_RETURNED = NotChecked(
    "set_not_cancelled",
    "A used set was returned to the store, and must still be cancelled. With no collection, its time has not started.",
)
CANCELLED_UNCOLLECTED = NotChecked(
    "set_not_cancelled", "A set was cancelled long after it left play, and no entry says when it was collected."
)
SEVERAL_SETS = NotChecked("set_unknown", "An id looks like a list of sets, and is followed as one set.")
TIMES_MISSING = {
    "set_too_long_in_play": NotChecked(
        "set_too_long_in_play", "An entry has a date and no time, so a set may or may not have been too long in play."
    ),
    "set_not_cancelled": NotChecked(
        "set_not_cancelled", "An entry has a date and no time, so a set may or may not have been cancelled in time."
    ),
}
