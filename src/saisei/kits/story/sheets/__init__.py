"""Sheets for translators and voice actors."""
