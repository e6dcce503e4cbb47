"""Runs the command line as `python -m schemely`."""

import sys

from schemely.cli import main

if __name__ == "__main__":
    sys.exit(main())
