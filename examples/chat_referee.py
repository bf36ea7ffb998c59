"""A referee for a chat channel, here over standard input. The players have the heroes.

    python examples/chat_referee.py [ENCOUNTER_FILE]

Between messages it keeps only the saved text of the fight, as a bot would in its database.
"""

import sys

from bloodied import Answer, Encounter, Event, Fight, Refused

PARTY = "heroes"
MOST_LISTED = 12
HELP = "Type some words of what to do, such as `walk` or `end turn`; or `auto`, or `undo`."


def hear(saved: str, message: str) -> tuple[str, list[str]]:
    """The fight after one message, and the lines to post."""
    fight = Fight.restore(saved)
    if message == "undo":
        try:
            fight.undo()
            while not is_for_a_player(fight):
                fight.undo()
        except Refused as refusal:
            return saved, [refusal.reason]
        return fight.save(), ["Undone.", fight.decision.question]
    fitting = [fight.suggest()] if message == "auto" else options_for(fight, message)
    if len(fitting) != 1:
        listed = [f"  {option}" for option in fitting[:MOST_LISTED]]
        return saved, ["Which?", *listed] if listed else [f"Nothing legal fits that. {HELP}"]
    lines = run_on(fight, fight.answer(fitting[0]))
    return fight.save(), lines


def options_for(fight: Fight, message: str) -> list[Answer]:
    """Those of the creature that is asked which have all the words, or the one typed in full."""
    who = fight.decision.who
    own = [option for option in fight.options() if getattr(option, "who", who) == who]
    said = {str(option).removeprefix(f"{who}: ").lower(): option for option in own}
    if exact := said.get(message.removeprefix(f"{who.lower()}: ")):
        return [exact]
    return [option for text, option in said.items() if all(x in text for x in message.split())]


def is_for_a_player(fight: Fight) -> bool:
    return fight.decision.side == PARTY and fight.decision.kind != "passage"


def run_on(fight: Fight, events: list[Event]) -> list[str]:
    """A bot plays the monsters. Text that the referee cannot run is posted for the GM."""
    while not (fight.over or is_for_a_player(fight)):
        events += fight.answer(fight.suggest())
    lines = [event.text if event.type == "left_to_gm" else event.overheard for event in events]
    last = f"Winner: {fight.winner}" if fight.over else fight.decision.question
    return [*filter(None, lines), last]


def main() -> None:
    encounter = Encounter.load(sys.argv[1]) if sys.argv[1:] else Encounter.starter("lock-gate")
    fight = Fight(encounter)
    print(HELP, *run_on(fight, fight.events), sep="\n", flush=True)
    saved = fight.save()
    for message in sys.stdin:
        saved, lines = hear(saved, message.strip().lower())
        print(*lines, sep="\n", flush=True)
        if lines[-1].startswith("Winner:"):
            break


if __name__ == "__main__":
    main()
