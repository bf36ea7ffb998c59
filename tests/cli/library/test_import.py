import json
from pathlib import Path

import pytest

from bloodied.campaign.library import compiling
from bloodied.cli.encounters import open_encounter

CHARACTER = """\
<D20Character game-system="D&amp;D4E"><CharacterSheet>
<Details><name>Odile</name><Level>1</Level></Details>
<StatBlock>
<Stat value="28"><alias name="Hit Points"/></Stat><Stat value="17"><alias name="AC"/></Stat>
<Stat value="15"><alias name="Fortitude Defense"/></Stat>
<Stat value="12"><alias name="Reflex Defense"/></Stat>
<Stat value="13"><alias name="Will Defense"/></Stat><Stat value="5"><alias name="Speed"/></Stat>
</StatBlock>
<PowerStats><Power name="Gaff Hook">
<specific name="Power Usage">At-Will</specific><specific name="Action Type">Standard</specific>
<Weapon name="Boathook"><AttackBonus>7</AttackBonus><Damage>1d8+4</Damage>
<AttackStat>Strength</AttackStat><Defense>AC</Defense></Weapon>
</Power></PowerStats>
</CharacterSheet></D20Character>
"""
GAFF_HOOK = """\
Gaff Hook
Action: Standard
Range: Melee weapon ♦ Target: One creature
Attack: Strength vs. AC
Hit: 1[W] + Strength modifier damage, and the target is slowed (save ends).
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def read(path):
    return Path(path).read_text(encoding="utf-8")


def hook(creature):
    return next(power for power in creature["powers"] if power["name"] == "Gaff Hook")


def test_json_reports_each_power_and_skips_a_missing_file(bloodied):
    found = bloodied("import", "-", "absent", "--dry-run", "--json", stdin=read("cards.txt")).json
    prod, yodel = found["powers"]
    assert list(found) == ["creatures", "powers", "items", "maps", "skipped", "passed_over"]
    assert (prod["action"], prod["automation"], prod["manual_text"]) == ("standard", "full", [])
    assert (yodel["automation"], yodel["manual_text"]) == ("manual", ["[bold]The hills answer."])
    assert found["skipped"] == [{"where": "absent", "reason": "there is no such file."}]


@pytest.mark.parametrize("flag", ["--dry-run", "--coverage"])
def test_a_report_alone_creates_nothing(bloodied, flag):
    assert "Nothing was stored" in bloodied("import", "heron.md", flag).out
    assert not Path("home").exists()


def test_a_small_import_quotes_what_is_left_to_the_gm(bloodied):
    summary = bloodied("import", "cards.txt").out
    assert "GM: [bold]The hills answer." in summary
    assert "2 powers: 1 full (50%), 0 partial, 1 manual (50%)" in summary


def test_a_big_import_is_summed_up_unless_everything_is_asked_for(bloodied):
    write("many.md", "\n".join(read("heron.md").replace("Iron", f"No{n}") for n in range(40)))
    assert len(bloodied("import", "many.md").out.splitlines()) < 10
    assert bloodied("import", "many.md", "--verbose").out.count("GM: ") == 40


def test_a_second_import_adds_nothing_and_an_edited_file_says_what_it_updates(bloodied):
    assert "3 new" in bloodied("import", "heron.md", "cards.txt").out
    assert "Library: 3 already there" in bloodied("import", "heron.md", "cards.txt").out
    write("heron.md", read("heron.md").replace("90", "91"))
    assert "Updated: Iron Heron" in bloodied("import", "heron.md").out


def test_a_namesake_is_reported_under_its_new_name(bloodied):
    bloodied("import", "heron.md")
    found = bloodied("import", "-", "--json", stdin=read("heron.md").replace("90", "91")).json
    [heron] = found["creatures"]
    assert (heron["stored_as"], heron["outcome"]) == ("Iron Heron (2)", "numbered")


def test_a_folder_is_read_to_any_depth_without_its_hidden_and_lock_files(bloodied):
    write("book/marsh/birds/heron.md", read("heron.md"))
    for name in ("~$cards.txt", ".cards.txt", ".git/cards.txt"):
        write(f"book/{name}", read("cards.txt"))
    write("book/diary.txt", "It rained all week.")
    found = bloodied("import", "book", "book/marsh/birds/heron.md", "--json").json
    assert ([each["name"] for each in found["creatures"]], found["powers"]) == (["Iron Heron"], [])
    assert [skip["where"] for skip in found["skipped"]] == [str(Path("book/diary.txt"))]


def test_nothing_to_import_is_bad_input_that_says_what_the_file_seems_to_be(bloodied):
    done = bloodied("import", "-", "--json", stdin="It rained all week.")
    assert (done.status, done.out) == (2, "")
    assert "seems to be prose" in done.err
    assert not Path("home").exists()


def test_an_empty_folder_is_bad_input(bloodied):
    Path("book").mkdir()
    done = bloodied("import", "book")
    assert (done.status, done.err) == (2, "book: there is nothing to import.\n")


def test_a_drafts_missing_values_are_null_and_named(bloodied):
    write("draft.md", read("heron.md").replace(", **Will:** 14", ""))
    [draft] = bloodied("import", "draft.md", "--json").json["creatures"]
    assert (draft["hp"], draft["defenses"]["will"], draft["missing"]) == (90, None, ["will"])


def test_an_interrupted_import_says_so_and_stores_nothing(bloodied, monkeypatch):
    def interrupt(*hand):
        raise KeyboardInterrupt

    monkeypatch.setattr(compiling, "powers_on", interrupt)
    done = bloodied("import", "heron.md")
    assert (done.status, done.err) == (130, "Interrupted. The library is as it was.\n")
    assert "empty" in bloodied("library").out


def test_a_pasted_card_attaches_within_one_dry_run(bloodied):
    write("odile.dnd4e", CHARACTER)
    [alone] = bloodied("import", "odile.dnd4e", "--dry-run", "--json").json["creatures"]
    both = bloodied("import", "odile.dnd4e", "-", "--dry-run", "--json", stdin=GAFF_HOOK).json
    assert hook(alone)["automation"] != "full"
    assert hook(both["creatures"][0])["automation"] == "full"
    assert "+7" in hook(both["creatures"][0])["reads_as"]


@pytest.mark.parametrize("order", [1, -1], ids=["character first", "card first"])
def test_the_later_of_two_imports_says_what_has_attached(bloodied, order):
    _, later = (bloodied("import", "-", stdin=text) for text in [CHARACTER, GAFF_HOOK][::order])
    assert "Odile: Gaff Hook" in later.out.partition("now gives")[2]
    assert hook(bloodied("show", "odile", "--json").json)["automation"] == "full"


def test_coverage_counts_every_power_and_lists_what_is_not_understood(bloodied):
    found = bloodied("import", "heron.md", "cards.txt", "--coverage", "--json").json["coverage"]
    assert found["shares"] == {"full": 0.5, "partial": 0.25, "manual": 0.25}
    assert "the reeds whisper back" in [phrase["words"] for phrase in found["phrases"]]
    assert "the reeds whisper back" in bloodied("import", "heron.md", "--coverage").out


def test_an_entry_that_breaks_the_compiler_is_skipped_and_the_rest_are_stored(
    bloodied, monkeypatch
):
    powers_on = compiling.powers_on

    def fragile(cards, *others):
        if cards[0].name == "Prod":
            raise IndexError("past the end")
        return powers_on(cards, *others)

    monkeypatch.setattr(compiling, "powers_on", fragile)
    found = bloodied("import", "cards.txt", "heron.md", "--json").json
    assert [power["stored_as"] for power in found["powers"]] == ["Yodel"]
    assert [creature["stored_as"] for creature in found["creatures"]] == ["Iron Heron"]
    [skipped] = found["skipped"]
    assert skipped["where"].endswith("cards.txt, Prod")
    assert "past the end" in skipped["reason"]


def test_text_that_is_out_of_combat_is_listed_apart(bloodied):
    tongue = "You learn the Giant language."
    Path("feat.txt").write_text(f"Tall Talk\nAction: Minor\nEffect: {tongue}", "utf-8")
    (power,) = json.loads(bloodied("import", "feat.txt", "--json")[1])["powers"]
    assert (power["automation"], power["out_of_combat"]) == ("full", [tongue])
    assert "Out of combat" in bloodied("show", "Tall Talk")[1]


def test_a_character_in_a_file_has_the_librarys_text_in_a_dry_run_and_in_a_fight(bloodied):
    Path("odile.dnd4e").write_text(CHARACTER, encoding="utf-8")
    bloodied("import", "-", "cards.txt", stdin=GAFF_HOOK)
    [odile] = bloodied("import", "odile.dnd4e", "--dry-run", "--json").json["creatures"]
    assert hook(odile)["automation"] == "full"

    entry = "{from: odile.dnd4e, side: us, powers: [{from: prod}]}"
    Path("fight.yaml").write_text(f"combatants: [{entry}]", encoding="utf-8")
    powers = {x.name: x for x in open_encounter(Path("fight.yaml")).entrants[0].creature.powers}
    assert powers["Gaff Hook"].manual_text == powers["Prod"].manual_text == ()
