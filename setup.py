"""The part of the build that pyproject.toml cannot state: a wheel compiles the hot modules.

An editable install stays plain Python, and so does a wheel whose compiling fails for any reason.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

NODES = ("node", "amounts", "criteria", "states", "effects", "power", "creature", "ruleset")
COMPILED = (
    *("grid/**/*.py", "referee/**/*.py", "tactics/**/*.py", "odds/bout.py", "odds/tally.py"),
    *(f"model/{name}.py" for name in (*NODES, "bans", "words")),
)
# Calls into Python are more direct, and a newer compiler's warning does not cost the build.
UNIX_FLAGS = ("-fno-plt", "-ftree-vectorize", "-Wno-error")
# Much of mypyc's C handles errors. Marked as cold, that is moved away from the code that runs.
# The declarations are those of the mypy that pyproject.toml pins.
COLD_CALLS = """
struct _object;
#define COLD __attribute__((cold)) void
COLD CPy_AddTraceback(const char *, const char *, int, struct _object *);
COLD CPy_AttributeError(
    const char *, const char *, const char *, const char *, int, struct _object *);
COLD CPy_TypeError(const char *, struct _object *);
COLD CPy_TypeErrorTraceback(
    const char *, const char *, int, struct _object *, const char *, struct _object *);
COLD CPyError_OutOfMemory(void);
#undef COLD
"""
# GCC lays the code out a fifth faster once it has counted which branches some fights take.
COUNTING, COUNTED = ["-fprofile-arcs"], ["-fbranch-probabilities", "-fprofile-partial-training"]
REHEARSAL = """
from bloodied import starter
from bloodied.formats.encounter import load_encounter
from bloodied.odds.batches import Arena
from bloodied.odds.plan import Matchup, Plan, sides_of

for encounter in map(load_encounter, starter.FIGHTS):
    matchup = Matchup(encounter, dict.fromkeys(sides_of(encounter), "tactical"))
    Arena(Plan((matchup,), 1, 100)).play(range(300))
"""


def stay_plain(reason: object) -> None:
    print(f"bloodied is not compiled, and will simulate more slowly: {reason}", file=sys.stderr)


def extensions(scratch: str) -> list[Extension]:
    if "bdist_wheel" not in sys.argv:
        return []
    from mypyc.build import mypycify

    sources = [path for pattern in COMPILED for path in Path("src/bloodied").glob(pattern)]
    paths = sorted(str(path) for path in sources if path.stem != "__init__")
    # The libraries that the other modules import are not installed while a wheel is built.
    options = ["--ignore-missing-imports", "--follow-imports=silent"]
    try:
        return mypycify(
            options + paths,
            opt_level="2",
            debug_level="0",
            multi_file=True,
            target_dir=scratch,
            group_name="bloodied",
        )
    except (Exception, SystemExit) as error:
        stay_plain(error)
        return []


class BuildAllOrNone(build_ext):
    """The modules share one library, so a wheel with only some of them would not import."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            stay_plain(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()

    def build_extensions(self) -> None:
        """Compile on every core. By itself, setuptools takes one library's files in turn."""
        is_unix = self.compiler.compiler_type == "unix"
        if is_unix:
            header = Path(self.build_temp, "cold_calls.h")
            header.parent.mkdir(parents=True, exist_ok=True)
            header.write_text(COLD_CALLS, "utf-8")
            flags = (*UNIX_FLAGS, "-include", str(header))
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda one: compile_in_turn([one], **options)[0], sources))

        self.compiler.compile = compile_at_once
        if is_unix and self.accepts(COUNTED):
            self.build_by_rehearsal()
        else:
            super().build_extensions()

    def accepts(self, flags: list[str]) -> bool:
        command = [*self.compiler.compiler_so, *flags, "-E", "-"]
        return subprocess.run(command, input=b"", capture_output=True, check=False).returncode == 0

    def build_by_rehearsal(self) -> None:
        """The first extension is the library. The others only lead to it."""
        library = self.extensions[0]
        usual = library.extra_compile_args
        library.extra_compile_args, library.extra_link_args = usual + COUNTING, COUNTING
        super().build_extensions()
        subprocess.run([sys.executable, "-B", "-c", REHEARSAL], cwd=self.build_lib, check=True)
        library.extra_compile_args, library.extra_link_args = usual + COUNTED, []
        self.force = True
        self.build_extension(library)


# In a folder that lasted, an earlier build's extensions would be packed with newer source.
with TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder),
        cmdclass={"build_ext": BuildAllOrNone},
        options={"build": {"build_base": folder}},
    )
