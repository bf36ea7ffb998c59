# The Bell of Sallow Weir, first of three fights.
#
# GM's note: this fight teaches the action economy, so its initiative is fixed. Hesper's first turn
# takes all three actions: the gate, the walk and the blow. The stilters act next and cannot shift,
# so to shoot or to walk off gives her an opportunity attack. Play the reedlings as cheerful bullies.
# One who is knocked out will tell, for a sandwich, that the bell went to the mill.
name: The lock gate
about: >-
  The river is rising, and someone has stolen the flood bell of Sallow Weir. Small wet footprints
  lead to the lock-keeper's yard, where two things on stilts are peering over the wall.
odds: "Easy: the heroes win 100%"
rules: 4e
picture: starter-lock-gate.webp
map: |
  .....#......####
  .::..#......#..#
  .:...#.#..../..#
  .....+......####
  .....+..........
  .....#.#.....::.
  ..~..#......~~..
  ~~~~~#~~..~~~~~~
combatants:
  - {from: "heroes-1.txt#Hesper", side: heroes, at: e4, initiative: 22}
  - {from: "heroes-1.txt#Tobit", side: heroes, at: e5, initiative: 18}
  - {from: "heroes-1.txt#Nettle", side: heroes, at: e3, initiative: 16}
  - {from: "heroes-1.txt#Quill", side: heroes, at: d4, initiative: 12}
  - {from: "heroes-1.txt#Yarrow", side: heroes, at: c4, initiative: 10}
  - &stilter {from: "monsters.txt#Reedling Stilter", name: Stilter 1, side: river, at: i4, initiative: 20}
  - {<<: *stilter, name: Stilter 2, at: i5, initiative: 19}
  - {from: "monsters.txt#Reedling Eel-Catcher", name: Eel-Catcher, side: river, at: l5, initiative: 14}
  - &nipper {from: "monsters.txt#Reedling Nipper", name: Nipper 1, side: river, at: h1, initiative: 17}
  - {<<: *nipper, name: Nipper 2, at: k7, initiative: 11}
  - {<<: *nipper, name: Nipper 3, at: n5, initiative: 9}
  - {<<: *nipper, name: Nipper 4, at: o5, initiative: 8}
lessons:
  start: >-
    You play the five heroes, and Hesper goes first. Have her open the gate, walk up to the
    stilters and attack one.
  turn: >-
    A turn is one standard action, one move action and one minor action, in any order. Most attacks
    are standard, walking is a move, and opening a door is minor.
  trade down: >-
    Only the standard action is left. It usually pays for an attack, but you can trade it down for
    a second move or minor action. A move action can buy a minor one too. Nothing trades up.
  provokes: >-
    An enemy is next to you. If you walk away, or use a ranged or area power, it gets a free swing.
    Shifting 1 square costs the whole move action, and provokes nothing.
  action point: >-
    Your standard action is spent, but an action point buys another. Each hero has one, and two
    harder fights lie ahead.
  opportunity: >-
    An enemy beside you has dropped its guard. An opportunity attack takes nothing from your turn,
    and you can make one on each other creature's turn. Take it.
  interrupt: >-
    An interrupt happens before its trigger, and can spoil it. It costs your immediate action, of
    which you have one until your next turn starts. Use it now, or pass and keep it.
  reaction: >-
    A reaction happens just after its trigger. Reactions and interrupts share your one immediate
    action a round, and you cannot take either on your own turn.
  sustain: >-
    One of your effects will end with this turn unless you sustain it. That takes a minor action
    each round. If you need two minor actions, trade your move action down.
  bloodied: >-
    A creature with half its hit points or fewer is bloodied, and some powers look for that. Tobit's
    Take Heart heals as a minor action, so he can heal and attack in one turn.
  save: >-
    This effect lasts until a saving throw ends it. The hero rolls one at the end of each of its
    turns, with no action, and needs 10 or more.
  dying: >-
    A hero at 0 hit points is dying and takes no actions. Three failed death saves are the end, but
    any healing counts up from 0 and brings the hero round.
