"""Valid inputs with a few things wrong. They are small changes already, so none is shrunk."""

import json
import re

from hypothesis import Phase, settings
from hypothesis import strategies as st

NUMBERS = ("0", "-1", "1", "99", "1000", "1001", "99999", "9" * 30, "9" * 5000, "1.5", "٣", "²")
SCRAPS = (
    *"\n\t :;,.|#*&!?-+/\\()[]{}<>\"'`%@=♦✦–’\0\x1b\u2028\ufeffßİ🐉",
    *("\n\n", "\n  ", "- ", ": ", "<<: ", "&a ", "*a", "**", "](", "<!--", "&#0;", "\\ud800"),
    *("d0", "0d6", "d", "1d", "[W]", "vs.", "(save ends)", "null", "NaN", "1e999", "x" * 300),
)
ODD = (
    *(None, True, False, 0, -1, 1, 2.5, 1e300, 1000, 2**31, 2**63, -(2**63), 10**40),
    *("", " ", "a1", "zz999", "\0", "\ud800", "🐉", "<![x", "@", "x" * 300, *NUMBERS),
    *([], [[]], [None], [""], [0, 0], {}, {"": None}, {"a": {"b": []}}),
)


def examples(count):
    """So many in an ordinary run, and in proportion under a longer profile."""
    usual = settings.get_profile("seeded").max_examples
    return settings(
        max_examples=count * settings().max_examples // usual,
        phases=(Phase.explicit, Phase.generate),
    )


def places(data):
    """Each (holder, key) in nested lists and dicts."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


def changed_text(text, random, donor=""):
    """One slip in a line, a word or a number. `donor` lends real ones that are out of place."""
    unit = random.choice((r".*\n?", r"\w+", r"\w+", r"[0-9]+", r"[^\w\s]", r"[^,.:\n]+"))
    spots = [found.span() for found in re.finditer(unit, text)] or [(0, 0)]
    start, end = random.choice(spots)
    lent = random.choice(re.findall(unit, donor or text) or [""])
    own, scrap = text[start:end], random.choice(NUMBERS if "0-9" in unit else SCRAPS)
    if random.random() < 0.03:
        return text[:start]
    new = random.choice(("", lent, lent, f"{lent} {own}", scrap, scrap, scrap + own, own * 2))
    return text[:start] + new + text[end:]


def changed_data(data, random):
    """A copy with one value dropped, repeated, misspelt, or swapped for another or an odd one."""
    root = [json.loads(json.dumps(data))]
    spots = list(places(root))
    holder, key = random.choice(spots)
    lender, lent = random.choice(spots)
    value, way = holder[key], random.randrange(8)
    if way == 0 and holder is not root:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.insert(key, value)
    elif way == 1:
        holder[lent if isinstance(lent, str) else changed_text(key, random)] = holder.pop(key)
    elif way == 2:
        holder[key] = json.loads(json.dumps(lender[lent]))
    elif way > 4 and isinstance(value, str):
        holder[key] = changed_text(value, random)
    elif way > 4 and isinstance(value, int):
        holder[key] = random.choice((0, -value, value + 1, value - 1, value * 1000))
    else:
        holder[key] = random.choice(ODD)
    return json.loads(json.dumps(root[0]))


def slips(random):
    return range(random.choice((1, 1, 1, 2, 2, 4)))


@st.composite
def texts_like(draw, samples):
    random = draw(st.randoms(use_true_random=True))
    text = random.choice(samples)
    for _ in slips(random):
        text = changed_text(text, random, random.choice(samples))
    return text


@st.composite
def data_like(draw, samples):
    random = draw(st.randoms(use_true_random=True))
    data = random.choice(samples)
    for _ in slips(random):
        data = changed_data(data, random)
    return data
