"""The procedures of `#lang racket` and its relatives that are written in Python."""
