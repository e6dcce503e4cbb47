"""Where the `schemely` command and `python -m schemely` start."""

import gc
import os
import sys

from schemely.support.collector import collect_rarely


def main() -> int:
    collect_rarely()
    from schemely.commands import cli

    gc.freeze()
    return cli.main()


def _leave_current_folder() -> None:
    """`python -m` puts the current folder first on the path, and it may hold students' files."""
    if sys.flags.isolated or getattr(sys.flags, "safe_path", False):
        return
    home = os.path.dirname(os.path.dirname(__file__))
    if os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], os.curdir):
        first = sys.path.pop(0)
        if first == home:
            # This is a clone, and the workers must find it too.
            sys.path.append(home)


if __name__ == "__main__":
    _leave_current_folder()
    sys.exit(main())
