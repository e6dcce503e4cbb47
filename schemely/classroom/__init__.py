"""Checking transcripts, marking submissions, and playing them against one another."""
