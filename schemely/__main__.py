"""Where the `schemely` command and `python -m schemely` start."""

import gc
import sys


def main() -> int:
    # Scheme programs allocate many pairs and few cycles, and importing makes no garbage at all.
    # Only a command may tune the whole process.
    gc.set_threshold(200_000, 20, 100)
    from schemely.commands import cli

    gc.freeze()
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
