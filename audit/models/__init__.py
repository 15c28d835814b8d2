from audit.models.accounts import Account, ApiToken
from audit.models.alerts import Alert, AlertRule
from audit.models.attachments import Attachment
from audit.models.floor import Staff, Table
from audit.models.jobs import Job
from audit.models.play import Attendance, Log, Record, Session
from audit.models.reports import Certificate, Delivery, Report, ReportEntry, ReportFile, Schedule
from audit.models.review import Case, Decision, Note, ReviewStep
from audit.models.rulebooks import Assignment, Impact, Rulebook, RulebookStep, RulebookVersion
from audit.models.runs import Finding, RulebookSnapshot, Run
from audit.models.trail import TrailEntry

__all__ = [
    "Account",
    "Alert",
    "AlertRule",
    "ApiToken",
    "Assignment",
    "Attachment",
    "Attendance",
    "Case",
    "Certificate",
    "Decision",
    "Delivery",
    "Finding",
    "Impact",
    "Job",
    "Log",
    "Note",
    "Record",
    "Report",
    "ReportEntry",
    "ReportFile",
    "ReviewStep",
    "Rulebook",
    "RulebookSnapshot",
    "RulebookStep",
    "RulebookVersion",
    "Run",
    "Schedule",
    "Session",
    "Staff",
    "Table",
    "TrailEntry",
]
