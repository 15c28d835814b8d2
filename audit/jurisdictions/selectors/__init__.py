"""Reads. Other subjects need only these."""

from audit.jurisdictions.selectors.in_force import Span, jurisdiction_at, spans, timeline

__all__ = ["Span", "jurisdiction_at", "spans", "timeline"]
