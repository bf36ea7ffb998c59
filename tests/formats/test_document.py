import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodied.formats.document import Value, Words, parse, parse_data
from bloodied.formats.document.parsing import MAX_CHARACTERS, MAX_DEPTH
from bloodied.model.errors import BadInput


def table(text):
    return parse(text, "f.yaml").table(Value.name, "a: 1")


def fault(text):
    with pytest.raises(BadInput) as caught:
        table(text)
    return str(caught.value)


@pytest.mark.parametrize("typed", ["no", "4e", "1e3", "e1", "20/40", "007", "0x1f", "2026-01-02"])
def test_a_scalar_stays_as_it_was_typed(typed):
    assert table(f"a: {typed}")["a"].name() == typed


@pytest.mark.parametrize(
    ("typed", "number"),
    [("+3", 3), ("−2", -2), ("'7'", 7), ("010", 10), ("40.0", 40), ("1,200", 1200)],
)
def test_a_number_is_read_as_people_write_it(typed, number):
    assert table(f"a: {typed}")["a"].number(-5, 5000) == number


@pytest.mark.parametrize("typed", ["1.5", "1,5", "lots", "[1]", "true", "9" * 5000])
def test_what_is_not_a_whole_number_is_refused(typed):
    with pytest.raises(BadInput, match="line 1: a must be a whole number, not"):
        table(f"a: {typed}")["a"].number(0, 10)


@pytest.mark.parametrize("typed", ["6", "6 squares", "30 ft", "30ft.", "30 Feet", "30'", "30’"])
def test_a_distance_is_squares_unless_it_says_feet(typed):
    assert table(f"a: {typed}")["a"].distance() == 6


def test_feet_that_are_not_whole_squares_are_refused():
    with pytest.raises(BadInput, match="whole squares of 5 feet"):
        table("a: 32 ft")["a"].distance()


def test_an_empty_value_is_as_good_as_left_out():
    assert list(table("a:\nb: null\nc: ~\nd: 0")) == ["d"]


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    keys = Words("a key", ["hp", "at", "side"])
    top = table("x: &x {HP: 1, at: a1}\ny: &y {at: b2, side: s}\nz: {Hp: 2, <<: [*x, *y]}")
    merged = top["z"].table(keys.read, "")
    assert {key: value.name() for key, value in merged.items()} == {
        "hp": "2",
        "at": "a1",
        "side": "s",
    }
    assert merged["side"].line == 2


@pytest.mark.parametrize(
    "text",
    [
        "a:\tone two\t# why\n\t\n",
        "a:\N{NO-BREAK SPACE}one two",
        "a: “one two”",
        '---\n{\n\t"a":"one two"\n}\n---\n',
    ],
)
def test_tabs_curly_quotes_and_json_read_like_the_clean_file(text):
    assert table(text)["a"].name() == "one two"


def test_json_keeps_a_character_that_it_escapes_in_halves():
    assert table(json.dumps({"a": "Gob 🐉"}))["a"].name() == "Gob 🐉"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3", 3, '"a" is given twice (first on line 1)'),
        ("a:\n\tb: 1", 2, "a tab"),
        ("a: 1\nb: Hit: 1d8", 2, "a colon is out of place"),
        ("a: 1\nb 2\nc: 3", 2, "colon"),
        ("a: 1\nb: {x: 1\nc: 2\nd: 3", 2, "{ is not closed"),
        ("a: [1\nb: 2", 1, "[ is not closed"),
        ('a: "one\nb: 2\nc: 3', 1, "quotation mark is not closed"),
        ('a: "C:\\Users\\m.md"', 1, "backslash"),
        ("a:\n  - x: 1\n   y: 2", 3, "not indented like"),
        ("a: &guard 1\nb: *gaurd", 2, "Did you mean guard?"),
        ("a: &a [*a]", 1, "needs a finished &a"),
        ("a: 1\n---\nb: 2", 3, "second document"),
        ("a: 1\nb: !!python/name:os.getcwd", 2, "tags"),
        ("a: 1\nb: \x01", 2, "control character"),
        ("a: 1\n[b]: 2", 2, "a key must be text"),
        ('a: 1\nb: "\\UFFFFFFFF"', 2, "backslash"),
        ("- a", 1, "must be keys and values"),
        ("%YAML 1.7\n---\na: 1", 1, "%"),
    ],
)
def test_a_fault_of_syntax_names_its_line_and_cause(text, line, cause):
    assert fault(text).startswith(f"f.yaml, line {line}: ")
    assert cause in fault(text)


def test_a_file_of_comments_is_empty():
    assert fault("# nothing\n") == "f.yaml: the file is empty."


def test_a_file_past_a_limit_is_refused():
    assert "1,000,000 characters" in fault("#" * (MAX_CHARACTERS + 1))
    assert f"{MAX_DEPTH} deep" in fault("a: " + "[" * 100)


def test_aliases_count_each_time_that_they_are_used():
    rows = [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 10}]" for n in range(1, 10)]
    assert "each use of an alias" in fault("\n".join(["a0: &a0 x", *rows]))
    assert "each use of an alias" in fault(f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 300}]")


def test_aliases_cannot_nest_past_the_limit():
    rows = [f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 30)]
    assert f"{MAX_DEPTH} deep" in fault("\n".join(["a0: &a0 x", *rows]))


def test_a_fault_in_parsed_data_names_no_line():
    with pytest.raises(BadInput, match=r"^form: hp must be a whole number"):
        parse_data({"hp": "lots"}, "form").table(Value.name, "")["hp"].number(1, 9)


_PIECES = [*"\n\t -:,[]{}#&*!|>'\"%?\\a1", ": ", "- ", "<<: ", "---", "&a ", "*a", "\\U", "FFFF"]


@given(st.lists(st.sampled_from(_PIECES), max_size=20).map("".join))
def test_any_text_is_read_or_refused_as_bad_input(text):
    with contextlib.suppress(BadInput):
        assert all(value.line >= 1 for value in table(text).values())


def test_a_fence_copied_from_markdown_is_passed_over_and_keeps_the_lines():
    assert table("```yaml\nhp: 3\n```\n")["hp"].line == 2


def test_an_accent_typed_apart_from_its_letter_makes_the_same_name():
    assert table("name: Zoe\u0308")["name"].name() == "Zo\u00eb"


def test_a_comment_in_json_is_named_as_one():
    text = '{\n "a": 1,\n // the rest\n "b": 2\n}'
    assert fault(text) == "f.yaml, line 3: a comment starts with #, in JSON too."
