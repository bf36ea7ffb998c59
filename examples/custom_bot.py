"""A bot of your own, measured against the built-in ones.

python examples/custom_bot.py [FIGHTS]
"""

import sys

from bloodied import Answer, Encounter, Fight, Use, simulate


def finisher(fight: Fight) -> Answer:
    """It plays as `simple` does, but strikes the weakest enemy that the same power can reach."""
    usual = fight.suggest("simple")
    if not (isinstance(usual, Use) and usual.targets):
        return usual
    creatures, side = fight.combatants, fight.decision.side
    attacks = [
        option
        for option in fight.options()
        if isinstance(option, Use)
        and (option.who, option.power) == (usual.who, usual.power)
        and len(option.targets) == 1
        and creatures[option.targets[0]].side != side
    ]
    return min(attacks, key=lambda attack: creatures[attack.targets[0]].hp, default=usual)


def main() -> None:
    encounter = Encounter.starter("lock-gate")
    fights = int(sys.argv[1]) if len(sys.argv) > 1 else 50
    for name, bot in ("simple", "simple"), ("finisher", finisher), ("tactical", "tactical"):
        odds = simulate(encounter, fights=fights, bots={"heroes": bot})
        low, high = odds.intervals["heroes"]
        print(f"{name}: the heroes win {odds.win_rates['heroes']:.0%} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
