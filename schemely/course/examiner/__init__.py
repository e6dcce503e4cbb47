"""Watches a search at work on any game, and says where it goes wrong."""
