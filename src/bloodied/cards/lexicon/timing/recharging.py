"""Regaining the use of a power."""

from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, phrase, same_as
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import effects as e

same_as("a power", "[{its}] {power name} [power|attack]", "[{its}] <word:second wind>")
phrase("a power", "{this power}")(lambda scene: scene.power.name)
can_be_subject("a power")
filler("unrolled", "automatically")
Verb(
    "recharge|regain|recover|retain|keep",
    "{name:a power}",
    "{unrolled}",
    "{if spent}",
    either_way=True,
).does(lambda doer, name, automatically=True: e.Recharge(name, doer))
same_as("its use", "[the|a|one] use of {a power}")
filler(
    "if spent", "if ({bearer} has [already] (used|expended) it|it is expended) [{this encounter}]"
)
Verb("regain|recover|retain|keep", "{name:its use}", "{if spent}").does(
    lambda doer, name: e.Recharge(name, doer)
)
Verb("expend|lose", "{name:its use}").bans(lambda name: e.Recharge(name))
Verb("expend|lose|spend|use", "{name:a power}", "<up:up>", "when used").bans(
    lambda verb, said, name, up="": (
        e.Recharge(name) if (up or verb != "use") and not said.modal else None
    )
)


@Verb("recharge|regain", "[the use of] [either] {one:a power} <joint:and|or> {other:a power}").does
def _regains_two(scene: Scene, one: str, joint: str, other: str) -> object:
    if joint == "and":
        return e.Recharge(one), e.Recharge(other)
    choice = scene.add(e.Choice(((one.lower(), ()), (other.lower(), ()))))
    for number, name in enumerate((one, other)):
        scene.spot = Spot(choice.number, str(number))
        scene.add(e.Recharge(name))
    return ()


filler(
    "short rest powers",
    "[expended|spent|used] (encounter|short rest|recharge [power] or [a] encounter|encounter"
    " [power] or [a] recharge)"
    " power [of {its} choice]"
    " [[that] {bearer} has [already] (used|expended|spent) [{this encounter}]]",
)
Verb(
    "regain|recover|recharge",
    "[the use of] (a|one|one of {its}|<every:all> [of] [{its}]) {short rest powers}",
    voice="either",
).does(lambda doer, every="": e.Recharge(None, doer, bool(every)))
