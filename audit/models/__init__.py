from audit.models.accounts import Account, ApiToken
from audit.models.attachments import Attachment
from audit.models.floor import Staff, Table
from audit.models.jobs import Job
from audit.models.play import Log, Record, Session
from audit.models.reports import Report, ReportEntry, ReportFile
from audit.models.rulebooks import Assignment, Impact, Rulebook, RulebookStep, RulebookVersion
from audit.models.runs import Finding, RulebookSnapshot, Run

__all__ = [
    "Account",
    "ApiToken",
    "Assignment",
    "Attachment",
    "Finding",
    "Impact",
    "Job",
    "Log",
    "Record",
    "Report",
    "ReportEntry",
    "ReportFile",
    "Rulebook",
    "RulebookSnapshot",
    "RulebookStep",
    "RulebookVersion",
    "Run",
    "Session",
    "Staff",
    "Table",
]
