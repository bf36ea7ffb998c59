name: The cistern
seed: 5
pit_depth: 20 ft
map: |
  .....#..3333
  .....+..3333
  ..o..#....11
  ..o.........
  ....===.....
  ...====..~..
things:
  - name: Lever
    kind: object
    at: b1
    powers:
      - |
        Pull the Lever
        Action: Minor
        Effect: The door at f2 opens or closes.
  - name: Brazier
    kind: object
    at: h4
    powers:
      - |
        Tip It Over
        Action: Standard ♦ Recharge: Short Rest
        Range: Close blast 2 ♦ Target: Each creature in the blast
        Attack: +6 vs. Reflex
        Hit: 1d8 + 3 fire damage.
  - name: Dart Plate
    kind: trap
    at: e4:f4
    hidden: 25
    powers:
      - |
        Darts
        Trigger: A creature enters one of the trap's squares
        Attack: +6 vs. AC
        Hit: 1d6 damage, and the target is pushed 1 square and slowed until the end of the trap's next turn.
  - name: Steam
    kind: zone
    at: j5:k6
    powers:
      - |
        Scald
        Effect: A creature that enters the zone or ends its turn there takes 3 fire damage. The zone is lightly obscured. Metal rusts here.
templates:
  - &any {hp: 26, defenses: {ac: 15, fortitude: 14, reflex: 13, will: 12}, abilities: {str: 18, dex: 16}}
combatants:
  - {<<: *any, name: Wren, side: heroes, kind: hero, at: a2, initiative: 20, holding: [longsword], skills: {athletics: 9}}
  - {<<: *any, name: Pike, side: heroes, kind: hero, at: a4, initiative: 15, holding: [longbow], skills: {acrobatics: 8}}
  - {<<: *any, name: Lookout, side: smugglers, at: k1, initiative: 10, holding: [longbow], hp: 14}
  - {<<: *any, name: Eel, side: smugglers, at: f6, initiative: 8, speed: 2, speeds: {swim: 6}, hp: 14}
  - {<<: *any, name: Porter, side: smugglers, at: l4, initiative: 5, arrives: 3, holding: [longsword]}
