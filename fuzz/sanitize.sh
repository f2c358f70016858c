#!/usr/bin/env bash
# Builds the compiled modules with Cython's bounds checks, AddressSanitizer and UndefinedBehaviorSanitizer on,
# and runs the tests of the code that uses C arrays. Arguments go to pytest. Needs gcc, and a Python with the
# development dependencies: the one in .venv, unless $PYTHON names another.
set -euo pipefail
cd "$(dirname "$0")/.."
python="${PYTHON:-$PWD/.venv/bin/python}"
copy="$(mktemp -d)"
trap 'rm -rf "$copy"' EXIT

tar --create --exclude='*.so' --exclude=__pycache__ setup.py src/drskit tests examples | tar --extract --directory "$copy"
cd "$copy"
find src -name '*.py' -exec sed -i '1s/boundscheck=False/boundscheck=True/' {} +
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
# -fno-wrapv undoes one of Python's own flags, which would hide the overflow of signed integers.
CFLAGS="$sanitizers -fno-wrapv" LDFLAGS="$sanitizers" "$python" setup.py --quiet build_ext --build-lib src

# Python never frees some of its own memory, so leaks are not looked for.
export ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH="$copy/src:$copy/tests"
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
    "$python" -m pytest --quiet --capture=no --import-mode=importlib \
    tests/{matching,drs,sbn} tests/scoring/test_{clause_metric,mrp_metric,smatch}.py "$@"
