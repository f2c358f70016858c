"""Compiles the modules that start with a ``# cython:`` line; all else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Plain built-in functions are quicker to import and to call. Their docstrings show the signatures.
DIRECTIVES = {"binding": False, "embedsignature": True}

NO_COMPILER = """
drskit needs a C compiler and Python's headers to build, and they do not work here: {cause}
  Debian, Ubuntu:  sudo apt install gcc python3-dev
  Fedora:          sudo dnf install gcc python3-devel
  macOS:           xcode-select --install
  Windows:         install Microsoft's "Build Tools for Visual Studio"
"""


class BuildWithCython(build_ext):
    def build_extensions(self):
        self.require_compiler()
        # Translating only now keeps the sdist and the metadata quick to make.
        translated = cythonize(
            self.extensions, build_dir="build/cython", include_path=["src"], compiler_directives=DIRECTIVES
        )
        for extension, in_c in zip(self.extensions, translated, strict=True):
            vars(extension).update(vars(in_c))
        super().build_extensions()

    def require_compiler(self):
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError, OSError) as cause:
            raise SystemExit(NO_COMPILER.format(cause=cause)) from None


def compiled_modules():
    flags = [] if sys.platform == "win32" else ["-O3", "-g0"]
    if sys.platform == "linux":
        flags.append("-fno-plt")  # The compiled code mostly calls Python's own functions.
    for path in sorted(Path("src").rglob("*.py")):
        if path.read_bytes().startswith(b"# cython:"):
            name = ".".join(path.relative_to("src").with_suffix("").parts)
            yield Extension(name, [path.as_posix()], extra_compile_args=flags)


setup(
    ext_modules=list(compiled_modules()),
    cmdclass={"build_ext": BuildWithCython},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
