from audit.models.accounts import Account, ApiToken
from audit.models.floor import Staff, Table
from audit.models.jobs import Job
from audit.models.play import Log, Record, Session
from audit.models.reports import Report, ReportEntry, ReportFile
from audit.models.runs import Finding, RulebookSnapshot, Run

__all__ = [
    "Account",
    "ApiToken",
    "Finding",
    "Job",
    "Log",
    "Record",
    "Report",
    "ReportEntry",
    "ReportFile",
    "RulebookSnapshot",
    "Run",
    "Session",
    "Staff",
    "Table",
]
