"""The commands that are not powers, and the help for them."""

from collections.abc import Iterator

from bloodied.cli.play.overrides import ON_THINGS, RULINGS

# Each has what follows it, and what it does.
ACTING = {
    "attack": ("[NAME]", "a basic attack, in melee or else at range"),
    "move": ("[SQUARE|NAME]", "walk there, or up to a creature"),
    "use": ("POWER ...", "a power that shares its name with a command"),
    "end": ("", "end the turn"),
    "sustain": ("[POWER]", "keep an effect going"),
    "resume": ("[NAME]", "take a delayed turn"),
    "did": ("SLOT ...", "an action that is on no card (`help paper`)"),
}
LOOKING = {
    "map": ("[SQUARE]", "the map and the order"),
    "powers": ("[NAME]", "powers and actions, and why any cannot be used"),
    "card": ("POWER", "a card's text, and what the referee makes of it"),
    "look": ("[NAME]", "defenses, items, and each effect with its end"),
    "hint": ("", "the best few things to do now, and why"),
    "why": ("[RULE]", "the rule behind the last refusal, or a condition"),
}
MANAGING = {
    "undo": ("", "take back your last choice"),
    "mute": ("[POWER]", "stop a power being offered, until `unmute`"),
    "dice": ("[NAME|all] [off]", "roll your own dice"),
    "gm": ("...", "overrule anything (`help gm`)"),
    "help": ("[TOPIC]", "orders, gm or paper"),
    "quit": ("", "leave"),
}
GM = {
    **RULINGS,
    **ON_THINGS,
    "allow": ("[ORDER]", "allow the last refused action, or this one"),
    "end": ("", "end the fight"),
}
ANY_TIME = [*LOOKING, *MANAGING, "unmute"]
COMMANDS = [*ACTING, *ANY_TIME]
ALIASES = {
    "?": "help",
    "go": "move",
    "end turn": "end",
    "done": "end",
    "order": "map",
    "actions": "powers",
    "status": "look",
    "cancel": "undo",
    "exit": "quit",
}

_ORDERS = """\
An order is a power's name and then whatever it needs. Names can be cut short.
Whatever is left out is asked for.
  walk c4               by a cheapest way; `walk b3 c4` names every square
  walk c4!              the same, with no warning if it provokes
  cleave gob 2          a target, by name, token or square
  fireball e5           an area's middle, or a blast's top left square
  fireball gob, ogre    an area that catches them, and as few allies as it can
  shove gob push f3     where forced movement ends
  drink tonic           an item
  escape acrobatics     one branch of a choice
  attack gob knockout   knock out instead of killing
  ready cleave when an enemy moves adjacent to you
  bram: drop sword      an order for another creature, such as a free action
With no map, add what applies:
  attack gob flanking cover
  walk provokes gob     or `provokes nobody`"""

_PAPER = """\
did SLOT [melee|ranged|close|area] [TARGET...] [vs DEFENSE] [: WHAT HAPPENED]
A hero kept on paper says which action was spent, and what happened in card words.
  did minor
  did standard gob vs ac      asks for the attack and damage totals
  did standard gob: 9 damage, and the target is slowed (save ends)
  did minor bram: the target can spend a healing surge
  ada: did immediate gob: 5 damage"""

TOPICS = ("orders", "gm", "paper")


def help_on(topic: str | None) -> Iterator[str]:
    if topic == "gm":
        yield from _rows({f"gm {command}": entry for command, entry in GM.items()})
        yield "For example: gm apply gob dazed (save ends)"
    elif topic:
        yield from (_ORDERS if topic == "orders" else _PAPER).splitlines()
    else:
        yield "Type a power's name and its target or square (`help orders`). Tab completes."
        yield from _rows(ACTING | LOOKING | MANAGING)


def _rows(commands: dict[str, tuple[str, str]]) -> Iterator[str]:
    for command, (takes, does) in commands.items():
        yield f"  {f'{command} {takes}':<23}  {does}"
