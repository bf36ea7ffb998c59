# The Bell of Sallow Weir, second of three fights.
#
# GM's note: the piper's tune drives the millstone, and strengthens whoever is within 3 squares of
# the piper. The millstone is too wide for the side door, and thunder cracks it. The nippers come
# out of the millrace for whoever stands alone. Afterwards, a bell-shaped furrow in the mud leads
# under the wheel. This is the day's second fight, so it earns each hero an action point.
name: The mill floor
about: >-
  Inside the old mill a reed pipe is playing a jig, and the air is white with flour. The millstone
  has climbed off its spindle, and it is keeping time.
odds: "Fair: the heroes win >99%"
rules: 4e
picture: starter-mill-floor.webp
map: |
  ####################
  ....#......#....~~~#
  ....#.##...:....~~~#
  ..../.....:::.#.~~~#
  ..../.....::....~~~#
  ....#..#........~~~#
  .~..#..#...##......#
  .~~.+.........#.~~~#
  ~~~~############~~~#
combatants:
  - {from: "heroes-1.txt#Hesper", side: heroes, at: d4}
  - {from: "heroes-1.txt#Tobit", side: heroes, at: d5}
  - {from: "heroes-1.txt#Nettle", side: heroes, at: d7}
  - {from: "heroes-1.txt#Quill", side: heroes, at: c4}
  - {from: "heroes-1.txt#Yarrow", side: heroes, at: b5}
  - {from: "monsters.txt#Walking Millstone", name: Millstone, side: river, at: m4}
  - {from: "monsters.txt#Reedling Piper", name: Piper, side: river, at: p3}
  - &nipper {from: "monsters.txt#Reedling Nipper", name: Nipper 1, side: river, at: q6}
  - {<<: *nipper, name: Nipper 2, at: r4}
  - {<<: *nipper, name: Nipper 3, at: q2}
lessons:
  start: >-
    The millstone is an elite: it attacks twice, and has an action point of its own. Two heroes on
    opposite sides of a creature flank it, for +2 to hit and Nettle's extra damage.
  dying: >-
    A dying hero rolls a death save each turn, and the third failure kills. Take Heart brings the
    hero round from 5 squares away, for a minor action.
