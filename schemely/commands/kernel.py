"""`schemely kernel`: installs the Jupyter kernel, and runs it for Jupyter."""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from schemely.commands.arguments import add_solutions, solutions_setting
from schemely.commands.options import complain
from schemely.data.dialect import DIALECTS

# A kernel starts in the notebook's folder, from which Python must import nothing. 3.10 has no -P.
_START = (
    ("-P", "-m", "schemely")
    if sys.version_info >= (3, 11)
    else ("-c", "import sys; del sys.path[0]; from schemely.__main__ import main; sys.exit(main())")
)
_MISSING_EXTRA = (
    'Notebooks need the extra jupyter. In the project\'s folder, run: pip install ".[jupyter]"'
)


def _name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", text, re.IGNORECASE | re.ASCII):
        raise argparse.ArgumentTypeError("use letters and digits, with . _ or - between them")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="schemely kernel", description="The Jupyter kernel.", allow_abbrev=False
    )
    actions = parser.add_subparsers(dest="action", required=True)
    install = actions.add_parser("install", help="add schemely to Jupyter's list of kernels")
    place = install.add_mutually_exclusive_group().add_argument
    place("--user", action="store_true", help="for you alone (the default)")
    place(
        "--sys-prefix",
        dest="prefix",
        action="store_const",
        const=sys.prefix,
        help="for this Python environment",
    )
    place("--prefix", metavar="FOLDER", help="under FOLDER/share/jupyter")
    install.add_argument("--name", type=_name, default="schemely", help="default: %(default)s")
    run = actions.add_parser("run", help="what Jupyter starts")
    run.add_argument("connection_file")
    for each in (install, run):
        add = each.add_argument
        add("--dialect", choices=DIALECTS, default="handout", help="default: %(default)s")
        add_solutions(each)
    return parser


def main(arguments: Sequence[str]) -> int:
    # Some front ends add options of their own when they start a kernel.
    is_run = list(arguments[:1]) == ["run"]
    parser = _parser()
    settings = parser.parse_known_args(arguments)[0] if is_run else parser.parse_args(arguments)
    if find_spec("ipykernel") is None:
        return complain("kernel", _MISSING_EXTRA)
    if is_run:
        from schemely.frontends.notebook.kernel import serve

        serve(
            settings.connection_file,
            settings.dialect,
            solutions_setting(settings),
            settings.assignment,
        )
    else:
        print(f"Installed the kernel {settings.name} in {_install(settings)}")
    return 0


def _install(settings: argparse.Namespace) -> str:
    from jupyter_client.kernelspec import KernelSpecManager

    command = [sys.executable, *_START, "kernel", "run", "{connection_file}"]
    options = ["--dialect", settings.dialect]
    if settings.solutions is not None:
        options.append("--solutions" if settings.solutions else "--no-solutions")
    if settings.assignment:
        options += ["--assignment", settings.assignment]
    specification = {
        "argv": command + options,
        "display_name": f"Scheme ({settings.name})",
        "language": "scheme",
    }
    with tempfile.TemporaryDirectory() as scratch:
        # Jupyter copies the folder's permissions, and a temporary one is its owner's alone.
        folder = Path(scratch, "kernel")
        folder.mkdir()
        (folder / "kernel.json").write_text(json.dumps(specification, indent=1), encoding="utf-8")
        return KernelSpecManager().install_kernel_spec(
            str(folder), settings.name, user=not settings.prefix, prefix=settings.prefix
        )
