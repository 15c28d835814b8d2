"""Audit PDFs."""
