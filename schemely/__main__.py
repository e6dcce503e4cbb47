"""Where the `schemely` command and `python -m schemely` start."""

import gc
import sys

from schemely.support.collector import collect_rarely


def main() -> int:
    collect_rarely()
    from schemely.commands import cli

    gc.freeze()
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
