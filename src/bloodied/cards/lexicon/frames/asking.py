"""If, unless, while, otherwise and instead."""

from bloodied.cards.meaning.clauses import Rest, carry_out, done_by
from bloodied.cards.meaning.facts import as_a_test
from bloodied.cards.meaning.parties import Party, any_one, filter_of, mention
from bloodied.cards.meaning.provisos import otherwise, provided
from bloodied.cards.meaning.roles import has, negated
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.clauses import Body, Opener, Steps
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import at_least
from bloodied.model.words import Role


def either_end(kind: str, tail: str) -> None:
    """The phrases of a kind can open a sentence, or follow a verb."""
    same_as("opener", f"{{{kind}}} [,|:]")
    same_as(tail, f"[,] {{{kind}}}")


def _plain(rest: Rest) -> None:
    rest()


filler(
    "besides",
    "in addition to (the|its|any|the attack 's) [normal|usual|other] (damage [and effect]|effect)",
)
means(
    "opener",
    "(secondary effect :|in swap|in return|at the same time|then|in addition|finally|meanwhile"
    "|next ,|however|no attack roll [is] [required|needed] (;|:|,)|{besides} ,) [,]",
    _plain,
)
means(
    "tail",
    "[,] {besides}|as well|too|in addition|right away|as normal|[,] regardless of sight"
    r"|\( (this does not require a hit|no ongoing damage) \)"
    "|[,] if {bearer} (wishes|likes|wants|chooses) [to]|, even if (the enemy|it) is shifting|, if"
    " available|, to a minimum of (0|zero)"
    "|, ((possibly|potentially) turning|that (can|could|might) turn) (the|a)"
    " (hit into a miss|miss into a hit)|, including against the triggering attack",
    _plain,
)

means("tail", "again", _plain, doubt=2)

phrase("claim", "{steps:fact}")(lambda scene, steps: as_a_test(scene, steps))
phrase("own claim", "{steps:own fact}")(lambda scene, steps: as_a_test(scene, steps))
same_as("any claim", "{claim}", "{own claim}")
filler("if", "[[but] only] if|(provided|providing) [that]")
phrase("else opener", "(otherwise|if not) [,]")(otherwise)
phrase("opener", "{if} {test:claim} [,] [then]")(provided)
phrase("subject opener", "if {test:own claim} ,")(provided)
phrase("proviso", "[,] {if} {test:any claim}", r"\( if {test:any claim} \)")(provided)
means("case", "on a critical hit", CRITICAL)
phrase("case", "at {level:a level}")(lambda level: at_least(level, "level"))
phrase("case", "unless {test:any claim}")(negated)
phrase("a case", "{test:case}")(provided)
either_end("a case", "proviso")


@phrase("opener", "while {test:claim} [,]")
@phrase("subject opener", "while {test:own claim} [,]")
@phrase(
    "clause tail",
    "[,] [only] while {test:any claim}",
    r"\( [only] while {test:any claim} [only] \)",
)
@phrase("opener", "when {test:claim} [,]", doubt=2)
@phrase("subject opener", "when {test:own claim} ,", doubt=2)
@phrase(
    "clause tail",
    "[,] [only] when {test:any claim}",
    r"\( [only] when {test:any claim} \)",
    doubt=2,
)
def _while(scene: Scene, rest: Rest, test: c.Test) -> None:
    """What lasts, lasts while the test holds. Another number is for when it holds."""
    if scene.already or has(test, c.HasHit):
        raise Unclear
    is_a_case = scene.replacing is not None and not scene.standing
    branch = scene.enter(e.If(test, ()), "then", throughout=not is_a_case)
    rest()
    if not any(isinstance(x.effect, e.Impose) for x in scene.outline.leaves(branch)):
        scene.outline.change(branch, throughout=False)


@phrase("opener", "against {party} ,")
@phrase("proviso", "(against|vs) {party:group}", doubt=2)
def _against_such(scene: Scene, rest: Rest, party: Party) -> None:
    who: Role = "opponent" if scene.standing or not scene.has_attacked else scene.talk.target
    scene.enter(
        e.If(c.Matches(who, any_one(scene, party)), ()), "then", throughout=who == "opponent"
    )
    rest()


@phrase("proviso", "(with|on) [a successful] {attacks}", "with {_:opening}", doubt=2)
def _with_such(scene: Scene, rest: Rest, attacks: tuple[c.Test, ...] | None = None) -> None:
    tests = (c.HasAdvantage("user", scene.talk.target),) if attacks is None else attacks
    if len(tests) != 1 or not scene.within("hit"):
        raise Unclear
    provided(scene, tests[0], rest)


@phrase("tail", "[in order] to {deeds}", doubt=3)
def _at_a_price(scene: Scene, rest: Rest, deeds: Steps) -> None:
    """ "You can take 5 damage to push it": the user who pays gets what follows."""
    holder = next((x.effect for x in scene.outline.around(scene.spot)), None)
    paid = [act.effect for act in scene.made_by(rest)]
    is_a_price = all(isinstance(x, e.Damage | e.LoseSurges) and x.who == "user" for x in paid)
    is_offered = isinstance(holder, e.May) and holder.who == "user"
    if not (paid and is_a_price and is_offered) or deeds[0].predicate.shape != "command":
        raise Unclear
    done_by(scene, "user", deeds)


@phrase("opener", "instead [of [being] {conditions}] [,]")
@phrase("clause tail", "instead [of [being] {conditions}]")
def _instead(scene: Scene, rest: Rest, conditions: tuple[str, ...] = ()) -> None:
    scene.replacing = conditions
    rest()


@phrase("tail", r"\( [<word:or|plus|+>] {body} \)", doubt=1)
def _aside(scene: Scene, rest: Rest, body: Body, word: str = "or") -> None:
    """ "(2d6 if it is prone)" is another case, and "(when it ..., ...)" goes on."""
    is_a_case = not isinstance(body[0], Opener)
    if is_a_case and not any(x.predicate.tails for x in body if not isinstance(x, Opener)):
        raise Unclear
    rest()
    scene.replacing = () if is_a_case and word == "or" else None
    carry_out(scene, body)


@phrase("opener", "[you] (choose|select|pick|target) {party:group} [,] (and|:)")
def choose(scene: Scene, rest: Rest, party: Party) -> None:
    some, targets = filter_of(scene, party), scene.power.targets
    who: Role = "target"  # where the card's Target line has said so already
    if not (targets and some == c.Creatures(targets.side, count=targets.count)):
        who = scene.add(e.Each(some, ())).variable
    mention(scene, who, some.side)
    scene.talk.it = who
    if some.side == "any":
        scene.talk.ally = scene.talk.enemy = who
    rest()
