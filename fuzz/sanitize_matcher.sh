#!/usr/bin/env bash
# Builds a copy of drskit with Cython's bounds checks, AddressSanitizer and UndefinedBehaviorSanitizer on,
# and runs the matcher's tests on it: generated problems, small and large. Needs gcc, and `make test` first.
set -euo pipefail
cd "$(dirname "$0")/.."
python="$PWD/.venv/bin/python"
copy="$(mktemp -d)"
trap 'rm -rf "$copy"' EXIT

git ls-files | tar --create --files-from - | tar --extract --directory "$copy"
cd "$copy"
sed -i '1s/boundscheck=False/boundscheck=True/' src/drskit/matching/*.py
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
CFLAGS="$sanitizers" LDFLAGS="$sanitizers" "$python" setup.py --quiet build_ext --inplace

# Python never frees some of its own memory, so leaks are not looked for.
export ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH="$copy/src"
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
    "$python" -m pytest --quiet --capture=no tests/matching tests/scoring "$@"
