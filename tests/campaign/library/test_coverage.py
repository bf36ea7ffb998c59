from bloodied.campaign.library.coverage import commonest_phrases
from bloodied.model.power import Power
from tests.campaign.samples import card


def left(text):
    return Power("Trick", card("Trick", Effect=text), manual_text=(text,))


def understood(text):
    return Power("Trick", card("Trick", Effect=text))


def listed(*owned, limit=10):
    return [(phrase.words, phrase.passages) for phrase in commonest_phrases(owned, limit)]


def test_passages_that_differ_only_in_numbers_and_their_owners_name_are_one_phrase():
    assert listed(
        ("Iron Heron", left("The heron hums 2d6 + 1 tunes.")),
        ("Bog Newt", left("The bog newt hums 3 tunes.")),
        ("Odile", left("Odile hums 12 tunes.")),
    ) == [("<creature> hums N tunes", 3)]


def test_the_commonest_comes_first_and_each_passage_counts_once():
    assert listed(
        ("", left("Bells ring.")),
        ("", left("Ale turns sour at once in barrels.")),
        ("", left("Milk turns sour at once.")),
    ) == [("turns sour at once", 2), ("bells ring", 1)]


def test_wording_that_the_engine_runs_elsewhere_is_not_blamed():
    found = listed(
        ("", understood("The target is dazed until the end of your next turn.")),
        ("", left("You glow until the end of your next turn.")),
        ("", left("Rain falls until the end of your next turn.")),
    )
    assert [count for _, count in found] == [1, 1]


def test_the_list_stops_at_its_limit():
    assert len(listed(("", left("Bells ring.")), ("", left("Dogs bark.")), limit=1)) == 1
