#!/usr/bin/env bash
# Builds the matcher alone with Cython's bounds checks, AddressSanitizer and UndefinedBehaviorSanitizer on,
# and runs its tests on that build. Arguments go to pytest. Needs gcc, and a Python with the development
# dependencies: the one in .venv, unless $PYTHON names another.
set -euo pipefail
cd "$(dirname "$0")/.."
python="${PYTHON:-$PWD/.venv/bin/python}"
copy="$(mktemp -d)"
trap 'rm -rf "$copy"' EXIT

# The matcher imports nothing else from drskit, so the copy needs no other package.
cp --parents setup.py src/drskit/matching/*.{py,pxd} tests/matching/*.py "$copy"
cd "$copy"
touch src/drskit/__init__.py
sed -i '1s/boundscheck=False/boundscheck=True/' src/drskit/matching/*.py
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
# -fno-wrapv undoes one of Python's own flags, which would hide the overflow of signed integers.
CFLAGS="$sanitizers -fno-wrapv" LDFLAGS="$sanitizers" "$python" setup.py --quiet build_ext --build-lib src

# Python never frees some of its own memory, so leaks are not looked for.
export ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH="$copy/src:$copy/tests"
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
    "$python" -m pytest --quiet --capture=no --import-mode=importlib tests/matching "$@"
