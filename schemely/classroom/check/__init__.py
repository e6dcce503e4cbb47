"""Replaying transcripts."""
