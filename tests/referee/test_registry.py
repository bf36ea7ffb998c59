"""A power counts as automated once it compiles, so the referee must know all of the model."""

from inspect import isclass
from typing import get_args

from bloodied.model import amounts, criteria, effects
from bloodied.referee.queries.criteria import _TESTS
from bloodied.referee.rules.registry import RULES


def kinds_of(base, module):
    return {x for x in vars(module).values() if isclass(x) and issubclass(x, base)} - {base}


def test_every_effect_and_deed_has_a_rule():
    deeds = {*get_args(effects.DeedKind), *get_args(effects.Body)}
    assert set(RULES) == kinds_of(effects.Effect, effects) - {effects.Deed, effects.Create} | deeds


def test_every_test_can_be_judged():
    assert set(_TESTS) == kinds_of(criteria.Test, criteria) | {amounts.Compare}
