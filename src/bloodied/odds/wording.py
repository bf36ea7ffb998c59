"""A report in plain words, for the terminal and the page alike."""

from typing import NamedTuple

from bloodied.model.english import counted, listed
from bloodied.odds.report import NamedFight, Rate, Report

FORTUNES_NOTE = (
    "HP lost is after healing. A fight stops once a side is down, so the dying of a beaten party"
    " count as dropped."
)

_ROUGH = 0.15  # an interval wider than this is not much to go on


class Verdict(NamedTuple):
    word: str
    reason: str

    def __str__(self) -> str:
        return f"{self.word}. {self.reason}"


def percent(share: float, places: int = 0) -> str:
    """Only never is 0%, and only always is 100%."""
    least = 10.0**-places
    if 0 < share * 100 < least:
        return f"<{least:.{places}f}%"
    if 100 - least < share * 100 < 100:
        return f">{100 - least:.{places}f}%"
    return f"{share * 100:.{places if 0 < share < 1 else 0}f}%"


def interval(rate: Rate) -> str:
    return f"{percent(rate.low, 1)} to {percent(rate.high, 1)}"


def fights(count: int) -> str:
    return counted(count, "fight")


def bots(*reports: Report) -> str:
    tactics = {side: bot for report in reports for side, bot in report.tactics.items()}
    if len(kinds := set(tactics.values())) == 1:
        return f"{kinds.pop()} bots"
    return ", ".join(f"{bot} {side}" for side, bot in tactics.items())


def setting(report: Report) -> str:
    return f"{fights(report.fights)}, {report.rules} rules, seed {report.seed}, {bots(report)}"


def verdict(report: Report) -> Verdict:
    if report.draws * 2 >= report.fights:
        drawn = "any fight" if report.draws == report.fights else _share_of(report.draws, report)
        return Verdict("A stalemate", f"There is no winner in {drawn}.")
    word, reason = _for_the_party(report) if report.party.heroes else _between_sides(report)
    if any(rate.high - rate.low > _ROUGH for rate in report.win_rates.values()):
        reason += f" With only {fights(report.fights)}, that is a rough guide."
    return Verdict(word, reason)


def _for_the_party(report: Report) -> Verdict:
    party, won = report.party, report.wins[report.party.side]
    lost = report.fights - won - report.draws
    defeat = lost / (report.fights - report.draws)
    if defeat >= 0.9:
        word = "Hopeless"
    elif defeat >= 0.6:
        word = "Deadly"
    elif defeat >= 0.4:
        word = "A toss-up"
    elif defeat >= 0.1 or party.death >= 0.25:
        word = "Dangerous"
    elif defeat >= 0.02 or party.death >= 0.05 or party.drop >= 0.5:
        word = "Hard"
    else:
        word = "Fair" if party.drop >= 0.1 or party.hit_points_share >= 0.25 else "Easy"
    reason = f"The party wins {_share_of(won, report)}"
    if 0 < defeat <= 1 / 3:
        reason += f", and loses about 1 in {float(f'{report.fights / lost:.2g}'):,.0f}"
    if not party.drop:
        return Verdict(word, f"{reason}. No hero ever drops.")
    dies = f"one dies in {percent(party.death)}" if party.death else "none ever dies"
    return Verdict(word, f"{reason}. At least one hero drops in {percent(party.drop)}, and {dies}.")


def _between_sides(report: Report) -> Verdict:
    first, second, *_ = sorted(report.wins, key=lambda side: -report.wins[side])
    reason = f'The side "{first}" wins {_share_of(report.wins[first], report)}.'
    if report.win_rates[first].low <= report.win_rates[second].high:
        return Verdict("Too close to call", reason)
    lead = report.wins[first] / (report.wins[first] + report.wins[second])
    return Verdict("Close" if lead < 0.6 else "Uneven" if lead < 0.9 else "One-sided", reason)


def _share_of(count: int, report: Report) -> str:
    if count in (0, report.fights):
        return "every fight" if count else "no fight"
    return f"{percent(count / report.fights)} of fights"


def length(report: Report) -> str:
    rounds = report.rounds
    span = f"{rounds.low} to {rounds.high}" if rounds.low < rounds.high else str(rounds.low)
    return f"A fight lasts {rounds.mean:.1f} rounds on average, and most last {span}."


def cautions(report: Report) -> list[str]:
    said = []
    if report.draws:
        said.append(
            f"{fights(report.draws)} had no winner. A fight is a draw after"
            f" {counted(report.rounds.limit, 'round')}, or if no side is left standing."
        )
    if report.fixed_dice:
        said.append('The rolls that the file fixes under "dice:" are the same in every fight.')
    return said


def told(fight: NamedFight, report: Report) -> str:
    """As in "a win in 5 rounds, with 1 down"."""
    party = report.party
    if fight.winner is None:
        ending = "a draw"
    elif party.heroes:
        ending = "a win" if fight.winner == party.side else "a defeat"
    else:
        ending = f"a win for {fight.winner}"
    ending += f" in {counted(fight.rounds, 'round')}"
    if not party.heroes:
        return ending
    if not fight.drops:
        return f"{ending}, with nobody down"
    dead = f", {fight.deaths} of them dead" if fight.deaths else ""
    return f"{ending}, with {fight.drops} down{dead}"


def left_out(report: Report) -> str:
    if not report.left_out:
        return "Nothing was left out: every card is fully automated."
    owners = list(dict.fromkeys(x.creature or "the ruleset" for x in report.left_out))
    whose = listed(owners) if len(owners) <= 6 else f"{len(owners)} creatures"
    passages, cards = len(report.unautomated), len(cards_left_out(report))
    return (
        f"Left out as not automated: {counted(passages, 'passage')} on {counted(cards, 'card')},"
        f" for {whose}. The fights went as if that text were not there."
    )


def cards_left_out(report: Report) -> list[tuple[str, str]]:
    """Whose card, and its text that was left out. Creatures with the same card share an entry.

    Cards that were played come first, since their text is the likeliest to have mattered.
    """
    played = {(x.name, power.name) for x in report.creatures for power in x.powers if power.uses}
    texts: dict[tuple[str, str], list[str]] = {}
    for omission in sorted(report.left_out, key=lambda x: (x.creature, x.power) not in played):
        texts.setdefault((omission.creature, omission.power), []).append(omission.text)
    owners: dict[tuple[str, str], list[str]] = {}
    for (creature, power), parts in texts.items():
        owners.setdefault((power, " ".join(parts)), []).append(creature or "everyone")
    return [(f"{power} ({', '.join(names)})", text) for (power, text), names in owners.items()]
