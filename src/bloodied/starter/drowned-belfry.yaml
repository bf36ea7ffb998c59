# The Bell of Sallow Weir, last of three fights.
#
# GM's note: Granny Undertow wants the village flooded by supper, and talks throughout. She drags an
# archer into her reach with Come to Granny, and opens the sluice when three heroes stand together.
# Her ringers knock down whoever fells them from close by. If the heroes lose, she sets them to
# ringing; if they win, the bell sounds in time, and the village gets its goats uphill.
name: The drowned belfry
about: >-
  Under the weir stands a chapel that the river took long ago. Granny Undertow sits in the flooded
  nave with the stolen bell in her lap, and asks if you have wiped your feet.
odds: "Hard: the heroes win 97%"
rules: 4e
light: dim
picture: starter-drowned-belfry.webp
map: |
  #####..........###
  ####...#...#....##
  #..#....~~~~~....#
  ...#...~~~~~~~.#.#
  .......~~~..~~...#
  .......~~~..~~...#
  ...#...~~~~~~~.#.#
  #..#....~~~~~....#
  ####...#...#....##
  #####..........###
combatants:
  - {from: "heroes-1.txt#Hesper", side: heroes, at: d5}
  - {from: "heroes-1.txt#Tobit", side: heroes, at: c6}
  - {from: "heroes-1.txt#Nettle", side: heroes, at: d6}
  - {from: "heroes-1.txt#Quill", side: heroes, at: b5}
  - {from: "heroes-1.txt#Yarrow", side: heroes, at: a6}
  - {from: "monsters.txt#Granny Undertow", side: river, at: k5}
  - &ringer {from: "monsters.txt#Drowned Ringer", name: Ringer 1, side: river, at: j1}
  - {<<: *ringer, name: Ringer 2, at: j10}
lessons:
  start: >-
    Granny Undertow is a solo, a match for the whole party. Spread out, since her sluice is a wide
    blast, and hold nothing back: this is the last fight of the day.
