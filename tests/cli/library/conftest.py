import pytest

HERON = """\
> #### Iron Heron
> **Level 4 Elite Skulker** (350 XP)
> Large Fey Beast (Unaligned)
> **Initiative:** +2; **Speed:** 6
> **AC:** 18; **Fort:** 16, **Ref:** 17, **Will:** 14
> **HP:** 90, **Staggered:** 45
>
> ‡ **Beak** (standard, at-will)
> Reach 2; +9 vs AC; 2d6+4 damage.
>
> † **Croak** (standard, encounter)
> +7 vs Will; 5 damage. The reeds whisper back.
"""

CARDS = """\
Prod
Action: Standard
Range: Melee 1 ♦ Target: One creature
Attack: +4 vs. AC
Hit: 3 damage.

Yodel
Action: Minor
Effect: [bold]The hills\x1b answer.
"""


@pytest.fixture
def bloodied(bloodied, tmp_path, monkeypatch):
    """In a folder with heron.md and cards.txt."""
    (tmp_path / "heron.md").write_text(HERON, encoding="utf-8")
    (tmp_path / "cards.txt").write_text(CARDS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    return bloodied
