"""What the server sends on the WebSocket. The code that builds each part is in views/.

The published JSON Schema and the pages' protocol.d.ts are made from these types, and the tests hold
every message to them. A class whose name begins with an underscore has no name in either.
"""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

Square = TypeAliasType("Square", str)
Policy = TypeAliasType("Policy", Literal["ask", "matters", "always", "never"])


class Board(TypedDict):
    width: int
    height: int
    picture: bool
    walls: list[Square]
    east_walls: list[Square]
    south_walls: list[Square]
    doors: list[Square]
    east_doors: list[Square]
    south_doors: list[Square]
    difficult: list[Square]
    hazards: list[Square]
    pits: list[Square]
    lightly_obscured: list[Square]
    heavily_obscured: list[Square]
    darkness: list[Square]
    water: list[Square]
    ledges: list[list[Square]]
    """Those 1 square high, then 2, and so on."""
    pit_depth: int
    east_windows: list[Square]
    """On a square's edge. They bar the way, and no line."""
    south_windows: list[Square]
    lights: list[Square]


class Fog(TypedDict):
    """What the party knows of the map."""

    rows: list[str]
    """A digit for each square of a row: 0 unexplored, 1 remembered, 2 in sight."""
    revealed: NotRequired[list[Square]]
    """The rest is the GM's: what has been ruled, and the creatures that players are not sent."""
    hidden: NotRequired[list[Square]]
    unseen: NotRequired[list[str]]


class Printed(TypedDict):
    name: str
    action: str | None
    usage: str
    keywords: list[str]
    flavor: str
    lines: list[tuple[str, str]]
    """Each is a label and its text."""
    manual: list[str]


class Thing(TypedDict):
    """An object, a trap or a zone."""

    name: str
    kind: str
    squares: list[Square]
    hidden: bool
    cards: NotRequired[list[Printed]]
    """In a fight, those that this seat may read."""
    spent: NotRequired[list[str]]
    remarks: NotRequired[list[str]]
    standing: NotRequired[list[str]]
    """Its initiative, hit points and the checks made against it, in words."""
    offers: NotRequired[list[str]]
    """The cards that a creature beside it can use."""


class _Area(TypedDict):
    kind: str
    name: str
    side: str
    """Its maker's; empty if the seat cannot see who that is."""
    squares: list[Square]
    text: str


class _Dropped(TypedDict):
    at: Square
    items: list[str]


class Scenery(TypedDict):
    closed: list[Square]
    areas: list[_Area]
    things: NotRequired[list[Thing]]
    floor: list[_Dropped]


class _Effect(TypedDict):
    name: str
    label: str
    """In a word or two."""
    text: str


class _Tie(TypedDict):
    name: str
    by: str
    """Empty for a state of the creature's own, or of someone's whom the seat cannot see."""


class Creature(TypedDict):
    name: str
    side: str
    at: Square | None
    width: int
    status: str
    present: bool
    bloodied: bool
    hp: tuple[int, int, int] | None
    """Now, at most, and temporary."""
    conditions: list[str]
    ties: list[_Tie]
    """Marks, grabs, and named states such as a quarry."""
    emblem: str
    """The name of an icon, for a creature with no picture."""
    portrait: str
    """The digest of its picture; empty if it has none."""
    riding: str | None
    damage: int | None
    effects: list[_Effect]
    initiative: int | None
    immediate: bool
    slots: dict[str, int] | None
    waits: str
    player: Literal["", "claimed", "bot"]
    claimable: bool


class Field(TypedDict):
    """The parts of a view from which the map is drawn."""

    board: Board | None
    fog: Fog | None
    scenery: Scenery
    creatures: list[Creature]


class _AttackRoll(TypedDict):
    terms: list[tuple[str, int]]
    """Each is a label and its value."""
    lean: int
    against: str
    defense: int | None
    chance: int


class Prospect(TypedDict):
    name: str
    ally: bool
    damage: str
    """Of a hit, as in "2d6+4 fire"; empty if there is none, or it is not known."""
    roll: _AttackRoll | None


class Card(Printed):
    own: bool
    objects: list[str]
    """Those beside the creature that offer it."""
    usable: bool
    why: str
    slot: str
    spent: bool
    options: list[str]
    effect: str
    """What it does besides a hit's damage."""
    prospect: Prospect | None
    """Of an attack on an enemy in reach, or else on the nearest."""
    policy: Policy | None


class _Sustain(TypedDict):
    power: str
    action: str
    slot: str


class Sheet(TypedDict):
    name: str
    about: str
    paper: bool
    defenses: dict[str, int]
    speed: str
    surges: int
    action_points: int
    failed_death_saves: int
    counters: dict[str, int]
    holding: list[str]
    carrying: list[str]
    spent: list[str]
    remarks: list[str]
    traits: list[Printed]
    cards: list[Card]
    sustains: list[_Sustain]
    resumes: bool


class _Asked(TypedDict):
    who: str
    question: str
    interrupted: list[str]
    for_the_gm: bool
    """No player and no bot is to answer it."""


class TurnAsk(_Asked):
    kind: Literal["turn"]
    reach: list[Square]
    group: list[str]
    """For the GM: this minion and those like it that have yet to act, which "group" runs."""
    trades_down: bool
    unsustained: list[str]


class Offered(Printed):
    option: str | None
    cost: str
    direct: bool
    policy: Policy | None


class OfferAsk(_Asked):
    kind: Literal["offer"]
    own: bool
    occasions: list[str]
    options: list[Offered]


class RouteAsk(_Asked):
    kind: Literal["route"]
    mover: str
    reach: list[Square]
    required: bool
    usual: Square | None


class PickAsk(_Asked):
    kind: Literal["pick"]
    topic: str
    words: list[str]
    least: int
    most: int


class RollAsk(_Asked):
    kind: Literal["roll"]
    purpose: str
    """What it is for, such as "damage"."""
    dice: list[int]
    bonus: int
    needs_sheet: bool
    """Only a sheet on paper has its numbers, so the referee cannot roll it truly."""


class PassageAsk(_Asked):
    kind: Literal["passage"]
    power: str
    text: str
    targets: list[str]


Ask = TypeAliasType("Ask", TurnAsk | OfferAsk | RouteAsk | PickAsk | RollAsk | PassageAsk)


class Tally(TypedDict):
    """A skill challenge."""

    name: str
    standing: Literal["under way", "won", "lost"]
    successes: int
    successes_needed: int
    failures: int
    failures_allowed: int


class _Seat(TypedDict):
    role: Literal["gm", "player", "guest", "screen"]
    own_dice: bool
    alone: bool
    """It is the GM's, playing the party against bots. Its `role` is then "player"."""


class _Fight(TypedDict):
    id: int
    name: str
    rules: str
    about: str
    party: str


class _Campaign(TypedDict):
    name: str
    challenge: Tally | None
    result: list[str]


class _Clock(TypedDict):
    round: int
    surprise: bool
    active: str | None
    outcome: str
    ended: bool


class _Reminder(TypedDict):
    who: str
    label: str
    text: str
    move: int | None


class _History(TypedDict):
    undo: bool
    redo: bool
    bonus: str | None


class Aside(TypedDict):
    """Text that the GM has yet to apply. Play has gone on past it."""

    number: int
    who: str
    power: str
    text: str
    targets: list[str]


class Remark(TypedDict):
    """A line of chat, or a free roll."""

    key: str
    kind: Literal["chat", "dice"]
    who: str
    text: str
    card: int
    """The card of the log that it follows."""


class Part(TypedDict):
    """What one creature did and suffered in a fight."""

    name: str
    side: str
    dealt: int
    taken: int
    fate: str
    """Empty, or "dying", "dead", "knocked out", "fled" or "surrendered"."""
    fell: bool
    """At any time."""
    spent: list[str]
    """Only the party's is listed."""


class Summary(TypedDict):
    outcome: str
    winner: str | None
    won: bool
    """By the party."""
    rounds: int
    xp: int
    xp_each: int
    creatures: list[Part]
    """The party first."""
    next: str


class Ping(TypedDict):
    """The latest square that someone has pointed at."""

    number: int
    at: Square
    by: str


class Gaze(TypedDict):
    """The middle and the size, in squares, of what the GM has the television show."""

    x: float
    y: float
    width: float
    height: float


class View(TypedDict):
    """The table as one seat may know it. With no fight, it has only the first four parts."""

    seat: _Seat | None
    fight: _Fight | None
    campaign: _Campaign | None
    unrecorded: str
    revision: int
    """The GM's and the players' are counted apart."""
    board: Board | None
    """For a player, only what has been seen, and no wider or higher than that."""
    fog: Fog | None
    """Null with no map, or with the fog turned off."""
    scenery: Scenery
    clock: _Clock
    creatures: list[Creature]
    peek: NotRequired[Field | None]
    """The players' map, for a GM who has asked for it."""
    ping: Ping | None
    gaze: Gaze | None
    waiting: str
    lessons: list[str]
    muted: list[str]
    yours: list[str]
    ask: Ask | None
    sheet: Sheet | None
    reminders: list[_Reminder]
    history: _History
    passages: list[Aside]
    talk: list[Remark]
    """The latest 100."""
    summary: Summary | None
    """Null until the fight is over."""


class Use(TypedDict):
    """A use of a power, as far as it has been chosen."""

    who: str
    power: str
    option: NotRequired[str | None]
    targets: NotRequired[list[str]]
    at: NotRequired[Square]
    to: NotRequired[Square]
    item: NotRequired[str]
    subject: NotRequired[str]
    trigger: NotRequired[str]
    ticks: NotRequired[list[str]]
    attack: NotRequired[int]
    damage: NotRequired[int]
    knock_out: NotRequired[bool]
    overruled: NotRequired[bool]
    words: NotRequired[str]


class _Provoked(TypedDict):
    who: str
    at: Square | None


class Way(TypedDict):
    path: list[Square]
    provokes: list[_Provoked]
    risks: list[str]
    """Its first climb, fall, hazard and known trap, in words."""


class Preview(Way):
    why: str
    """What is wrong with it; empty if it is legal."""
    use: Use
    usage: str
    gist: str
    effect: str
    action: str
    slot: str
    takes: str
    """The kind of action that it uses up, even if that is an extra one."""
    area: list[Square]
    caught: list[Prospect]


class _IfLegal(TypedDict, total=False):
    path: list[Square]
    provokes: list[_Provoked]
    risks: list[str]
    use: Use
    usage: str
    gist: str
    effect: str
    action: str
    slot: str
    takes: str
    area: list[Square]
    caught: list[Prospect]


class Aim(_IfLegal):
    """The parts of a preview are there only if `why` is empty."""

    why: str
    most: int
    targets: list[Prospect]
    squares: list[Square]
    range: list[Square]
    reach: list[Square] | None
    blast: int
    items: list[str]
    subjects: list[str]
    trigger: bool
    speaks: bool
    attacks: bool
    ticks: list[str]


class Options(TypedDict):
    options: list[Preview]
    why: list[str]
    """With no options, what stands in their way."""
    ticks: list[str]


class Other(TypedDict, total=False):
    """The result of "claim", "log", "hint", "inspect", "measure" or "invitation"."""

    token: str
    text: str
    hints: list[tuple[str, list[str]]]
    """Each is a piece of advice and its reasons."""
    guest: str
    screen: str
    address: str
    code: str


class MoveCue(TypedDict):
    type: Literal["move"]
    who: str
    mode: str
    path: list[Square]
    """The squares entered, as far as this seat saw them."""


class AttackCue(TypedDict):
    type: Literal["attack"]
    who: str | None
    target: str
    die: int | None
    """Players are not sent an enemy's."""
    total: int | None
    outcome: Literal["miss", "hit", "critical"]


class AmountCue(TypedDict):
    type: Literal["damage", "healing"]
    who: str
    amount: int


Cue = TypeAliasType("Cue", MoveCue | AttackCue | AmountCue)


class LineDetail(TypedDict):
    card: int
    """The lines of one action have one number."""
    cue: NotRequired[Cue]
    """For a map to show as it happens. A fight that is opened again has none for earlier lines."""


class _LogNews(TypedDict):
    drop: int | None
    """Take so many lines off the end of the log, or all for null."""
    add: list[tuple[str, str]]
    """Then add these. Each is a kind and its text."""
    details: list[LineDetail]
    """One for each line in `add`."""


class News(TypedDict):
    """The parts of the view that have changed, each whole."""

    type: Literal["view"]
    changes: View
    log: _LogNews | None


class Reply(TypedDict):
    """It follows any news that the message caused, and repeats the message's `id`."""

    type: Literal["reply"]
    id: int
    result: Aim | Options | Way | Other
    """The `Aim` of an "aim"; the `Options` of a "look", or its `Way` while a route is asked for."""


class Rejection(TypedDict):
    """Nothing has changed."""

    type: Literal["reply"]
    id: int
    error: str
    rule: str
    """The rule in words; empty if the message was malformed."""


class Dismissal(TypedDict):
    """The token is no good, or there is no room."""

    type: Literal["unseated", "full"]


Sent = News | Reply | Rejection | Dismissal
