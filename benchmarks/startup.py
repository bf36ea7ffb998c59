"""How long `bloodied run` takes on a two-creature file, and which imports that time goes to.

    .venv/bin/python benchmarks/startup.py

Times are CPU time, also given in yardsticks so that machines can be compared. On a machine whose
yardstick is 1.5 s, half a second is 0.33 yardsticks.
"""

import compileall
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from yardstick import yardstick

import bloodied
from bloodied.rulesets import NAMES

RUNS = 7
DUEL = """\
rules: {rules}
seed: 1
map: |
  ......
  ......
combatants:
  - &fighter
    name: Ada
    side: heroes
    at: a1
    initiative: 20
    hp: 30
    defenses: {{ac: 16, fortitude: 14, reflex: 13, will: 12}}
    holding: [longsword]
    powers:
      - |
        Hamstring
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +7 vs. AC
        Hit: 1d8 + 4 damage, and the target is slowed (save ends).
  - {{<<: *fighter, name: Gob, side: monsters, at: d1, initiative: 10}}
script:
  - {{who: Ada, use: Walk, move: c1}}
  - {{who: Ada, use: Hamstring, target: Gob}}
  - show
"""


def python(*arguments):
    """The CPU time of one run, and what it wrote to standard error. Windows gives no such time."""
    before = os.times()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), done.stderr.decode()


def import_shares(report):
    """Each package's share of the time spent importing, from the report of `-X importtime`."""
    spent = Counter()
    for own, module in re.findall(r"import time: +(\d+) \| +\d+ \| +(\S+)", report):
        top, *inner = module.split(".")
        package = ".".join([top, *inner[:1]]) if top == "bloodied" else top
        spent["standard library" if top in sys.stdlib_module_names else package] += int(own)
    return [(package, own / spent.total()) for package, own in spent.most_common(12)]


def main():
    compileall.compile_dir(Path(bloodied.__file__).parent, quiet=1)
    stick = yardstick()
    print(f"yardstick: {stick:.2f} s; each figure is the median of {RUNS} runs")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "duel.yaml")
        run = ["-m", "bloodied", "run", str(file), "--json"]
        for rules in NAMES:
            file.write_text(DUEL.format(rules=rules), encoding="utf-8")
            seconds = statistics.median(python(*run)[0] for _ in range(RUNS))
            print(f"run, {rules:<6} {seconds:.2f} s  {seconds / stick:.2f} yardsticks")
        print("\nshare of import time")
        for package, share in import_shares(python("-X", "importtime", *run)[1]):
            print(f"{share:4.0%}  {package}")


if __name__ == "__main__":
    main()
