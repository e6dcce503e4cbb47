"""Racket's special forms and procedures, for files that have a `#lang` line."""
