"""What the command line spends on a file at half of each limit, at it, just past it and far past.

python benchmarks/limits.py [NAME...]

Times are CPU time, with the start of the program. The exit status is 1 unless every file within
its limit is read, and every other is refused within 2 s and 500 MB. It needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from oversized import LIMITS, Limit

from bloodied.cli.version import build_name

SECONDS, MEGABYTES = 2, 500
# A child's peak memory starts at its parent's size, so a small process starts the command.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def measured(limit: Limit, size: int) -> tuple[str, bool]:
    """Its cell of the table, and whether it is as it should be."""
    with tempfile.TemporaryDirectory() as folder:
        file, content = Path(folder, "sample"), limit.content(size)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        command = [sys.executable, "-m", "bloodied", *limit.command, file]
        done = subprocess.run(
            [sys.executable, "-c", MEASURE, *command],
            env=os.environ | {"BLOODIED_HOME": folder},
            capture_output=True,
            text=True,
            check=True,
        )
    status, seconds, peak = map(float, done.stdout.split())
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    cell = f"{seconds:.1f} s, {megabytes:.0f} MB"
    if status != (0 if size <= limit.most else 2):
        print(f"{limit.name}, {size:,}: exit status {status:.0f}\n{done.stderr[-500:]}")
        return cell, False
    return cell, size <= limit.most or (seconds <= SECONDS and megabytes <= MEGABYTES)


def main() -> int:
    if unknown := set(sys.argv[1:]) - {limit.name for limit in LIMITS}:
        sys.exit(f"{__doc__}\nNo limit is {unknown.pop()}: {', '.join(x.name for x in LIMITS)}.")
    print(f"{build_name()}\n| Limit | Half | At it | Just past | Far past |\n|---|---|---|---|---|")
    failed = 0
    for limit in LIMITS:
        if limit.name in sys.argv[1:] or not sys.argv[1:]:
            sizes = (limit.most // 2, limit.most, limit.past, limit.far)
            cells = [measured(limit, size) for size in sizes]
            failed += sum(not fine for _, fine in cells)
            row = [cell if fine else f"**{cell}**" for cell, fine in cells]
            print(f"| {limit.name} | {' | '.join(row)} |", flush=True)
    print(f"{failed} fall short")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
