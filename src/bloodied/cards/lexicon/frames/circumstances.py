"""What narrows an event: "with a melee attack", "in the zone", "before its next turn ends"."""

from dataclasses import replace

from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.meaning.facts import as_a_test, company
from bloodied.cards.meaning.occasions import Occasion, of_such_attacks
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import Blows, Party, any_one
from bloodied.cards.meaning.roles import Quality, all_of, has, narrowed, negated, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.words import Role


def with_tests(happening: Occasion, *tests: c.Test) -> Occasion:
    triggers = tuple(replace(x, tests=x.tests + tests) for x in happening.triggers)
    return happening._replace(triggers=triggers)


@phrase("circumstance", "[while] {quality:positions}", "[while] {quality:attributes}", doubt=1)
@phrase("circumstance", "{quality:statuses}", "with {quality:possession}", doubt=3)
@phrase("circumstance", "in a (square|position) [that is] {quality:placed}", doubt=1)
def _being(happening: Occasion, quality: Quality) -> Occasion | None:
    """It is said of the event's subject, whose kind would have been said before the verb."""
    if has(quality("candidate"), c.Is):
        return None

    def there(side: c.Creatures | None) -> c.Creatures | None:
        return narrowed(side, quality) if side and side.only == happening.who else side

    triggers = (
        replace(x, actor=there(x.actor), subject=there(x.subject)) for x in happening.triggers
    )
    return happening._replace(triggers=tuple(triggers))


same_as("placed", "{positions}")
phrase("placed", "not {positions}")(lambda who, positions: c.Not(positions(who)))
phrase("placed", "(flanking|(where|in that|from that) it flanks) {role}")(
    lambda who, role: c.HasAdvantage(who, role, flanking=True)
)


@phrase("circumstance", "<word:with|without> {party:group} [in {its} (jaws|claws|grasp)]", doubt=4)
def _in_company(scene: Scene, happening: Occasion, word: str, party: Party) -> Occasion | None:
    """ "Starts its turn with no enemy adjacent to it"."""
    if scene.talk.its != "user" or not all(x.moment.endswith(" turn") for x in happening.triggers):
        return None
    test = company(scene, party)
    return with_tests(happening, test if word == "with" else negated(test))


@phrase("circumstance", "without <gait:shifting|teleporting>")
def _not_so(happening: Occasion, gait: str) -> Occasion | None:
    ways = ("walk",) if gait == "shifting" else ("walk", "shift")
    if any(x.moment not in ("leaves", "enters") for x in happening.triggers):
        return None
    return happening._replace(triggers=tuple(replace(x, details=ways) for x in happening.triggers))


@phrase("circumstance", "[,] (but|except|other than) [not] (by|from|with) {attacks}")
def _not_by(happening: Occasion, attacks: Tests) -> Occasion:
    return with_tests(happening, c.Not(sure(all_of(*attacks))))


@phrase("circumstance", "(with|using|on) {attacks}")
def _with(scene: Scene, happening: Occasion, attacks: Tests) -> Occasion:
    return of_such_attacks(scene, happening, Blows(tests=attacks))


@phrase("circumstance", "(while|[,] and) ({fact}|{fact:own fact})", "{fact:reduced}", doubt=2)
@phrase(
    "circumstance", "([,] (and|but) only (while|if|when)|when) ({fact}|{fact:own fact})", doubt=4
)
def _while(scene: Scene, happening: Occasion, fact: Steps) -> Occasion | None:
    talk = scene.talk
    outer, talk.its = (talk.its, talk.it, talk.other, talk.ally), talk.its or happening.who
    if any(x and x.side == "ally" for y in happening.triggers for x in (y.actor, y.subject)):
        talk.ally = "triggering ally"
    test = as_a_test(scene, fact)
    talk.its, talk.it, talk.other, talk.ally = outer
    is_an_event = test == c.Has(sure(happening.who), "bloodied") and fact[0].subject is None
    return None if is_an_event or has(test, c.HasHit) else with_tests(happening, test)


phrase("circumstance", "with {_:opening}")(
    lambda happening: with_tests(happening, c.HasAdvantage(happening.who, "trigger"))
)


@phrase("circumstance", "(on|during) (<whose:its|your|his|her>|{_:user} 's) [own] turn", doubt=1)
def _on_a_turn(scene: Scene, happening: Occasion, whose: str = "your") -> Occasion:
    """In a stat block, "his" and "her" are the user's."""
    is_users = whose == "your" or (whose != "its" and not scene.names.second_person)
    return with_tests(happening, c.OwnTurn("user" if is_users else sure(happening.who)))


phrase("circumstance", "after moving {far:at least} [this turn|(on|during) {its} turn]")(
    lambda happening, far: with_tests(happening, c.HasMoved(happening.who, far))
)
means(
    "circumstance",
    "from any source|, including by a critical hit|in this stance|in combat|(in|during) (a|the)"
    " encounter|to (take|gain) an extra action",
    lambda x: x,
)

# How often, and until when

phrase("circumstance", "(each|per|in a|on a) <per:turn|round>", ", {per}")(
    lambda happening, per: happening._replace(limit=per)
)
phrase("circumstance", "{until:before}", "{until:stretch}")(
    lambda happening, until: happening._replace(until=until)
)
phrase("stretch", "until {deadline}", doubt=2)(lambda deadline: Until(deadline))
means("stretch", "this turn", Until(s.Duration("end of this turn")))
means("stretch", "this encounter", Until())
phrase("circumstance", "while {this power} is in effect")(
    lambda happening: happening._replace(limit="once")
)


@phrase("circumstance", "during (that|this) time|before then")
def _meanwhile(scene: Scene, happening: Occasion) -> Occasion | None:
    last = sure(scene.last(e.Impose))
    until = getattr(last.effect, "until", s.Duration())
    return happening._replace(until=Until(until)) if until.clock and not last.waits else None


@phrase("circumstance", "(during|on) {whose:possessor} next turn")
def _next_turn(happening: Occasion, whose: Role) -> Occasion:
    until = Until(s.Duration("end of next turn", whose))
    return with_tests(happening, c.OwnTurn(whose))._replace(until=until)


@phrase("circumstance", "for the first time [(in|during) (a|the|this) encounter|this encounter]")
def _first_time(happening: Occasion) -> Occasion:
    if any(trigger.moment != "bloodies" for trigger in happening.triggers):
        return happening._replace(limit="once")
    return happening._replace(
        triggers=tuple(replace(x, details=("first",)) for x in happening.triggers)
    )


filler("owing to", "by|from|due to|as a result of|because of")


@phrase("circumstance", "{owing to} {types} damage")
def _felled_by(happening: Occasion, types: tuple[str, ...]) -> Occasion | None:
    if any(x.moment != "drops" for x in happening.triggers):
        return None
    return happening._replace(triggers=tuple(replace(x, details=types) for x in happening.triggers))


@phrase("circumstance", "{owing to} {agent}")
def _caused_by(scene: Scene, happening: Occasion, agent: Party | Blows) -> Occasion | None:
    if any(x.actor or x.subject is None for x in happening.triggers):
        return None
    by = agent.by if isinstance(agent, Blows) else agent
    actor = by and any_one(scene, by, happening.who)
    happening = happening._replace(
        triggers=tuple(replace(x, actor=actor) for x in happening.triggers)
    )
    return of_such_attacks(scene, happening, agent) if isinstance(agent, Blows) else happening
