#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
# It installs the copy of the project that stands beside it, in source/schemely.
set -euo pipefail
root=${AUTOGRADER:-/autograder}

find_python() {
    for python in python3 python3.{14,13,12,11,10}; do
        if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
            return 0
        fi
    done
    return 1
}

if ! find_python; then
    apt-get update
    apt-get install -y python3-venv
    find_python || { echo "schemely needs Python 3.10 or later: choose a newer base image." >&2; exit 1; }
fi

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$root/source/schemely"
