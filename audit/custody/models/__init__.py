from audit.custody.models.breaches import Breach, BreachCase, BreachNote, Judging
from audit.custody.models.files import CustodyFile, FileProgress, FileStriking
from audit.custody.models.holds import Hold
from audit.custody.models.log import CustodyEntry, CustodyStep, Known, Witnessing
from audit.custody.models.play import NamedSet, SetsRead
from audit.custody.models.stock import CustodySet, Stay, StockCount, StoreMove

__all__ = [
    "Breach",
    "BreachCase",
    "BreachNote",
    "CustodyEntry",
    "CustodyFile",
    "CustodySet",
    "CustodyStep",
    "FileProgress",
    "FileStriking",
    "Hold",
    "Judging",
    "Known",
    "NamedSet",
    "SetsRead",
    "Stay",
    "StockCount",
    "StoreMove",
    "Witnessing",
]
