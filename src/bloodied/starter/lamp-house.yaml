# The demonstration fight. Every card in it is fully automated.
name: The lamp house
about: >-
  Wreckers have put out the harbor lamp, and a ship is due. Three neighbors have come to light it
  again.
odds: "Fair: the heroes win 100%"
rules: 4e
picture: starter-lamp-house.webp
map: |
  ......#.......
  .~~...#...#...
  .~....#.......
  ......+.......
  ......#...#...
  ..~~..#.....~~
  ..~~........~~
items:
  mace: {damage: 1d8, proficiency: 2}
  cordial: {effect: You regain 10 hit points.}
combatants:
  - name: Brenna
    side: heroes
    kind: hero
    tags: [fighter]
    at: f4
    initiative: 21
    level: 2
    hp: 38
    surges: 9
    action_points: 1
    speed: 5
    defenses: {ac: 19, fortitude: 16, reflex: 13, will: 13}
    abilities: {str: 18, con: 16, dex: 10, wis: 13}
    holding: [mace]
    carrying: [cordial]
    powers:
      - |
        Harbor Mace
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +8 vs. AC
        Hit: 1d8 + 5 damage.
        Effect: The target is marked until the end of your next turn.
        Special: You can use this power as a melee basic attack.
      - |
        Keelhaul
        Action: Standard ♦ Recharge: Short Rest
        Range: Melee 1 ♦ Target: One creature
        Attack: +8 vs. Fortitude
        Hit: 2d8 + 5 damage, and you knock the target prone.
      - |
        Eyes on Me
        Action: Immediate Interrupt
        Trigger: An adjacent enemy marked by you shifts or makes an attack that does not include you
        Effect: You make a melee basic attack against the triggering enemy.
  - name: Isk
    side: heroes
    kind: hero
    tags: [wizard]
    at: d4
    initiative: 17
    level: 2
    hp: 27
    surges: 6
    action_points: 1
    speed: 6
    defenses: {ac: 15, fortitude: 12, reflex: 15, will: 15}
    abilities: {str: 8, dex: 14, int: 18, wis: 14}
    powers:
      - |
        Spark
        Action: Standard
        Range: Ranged 10 ♦ Target: One creature
        Attack: +6 vs. Reflex
        Hit: 1d8 + 5 lightning damage.
        Special: You can use this power as a ranged basic attack.
      - |
        Flare
        Action: Standard ♦ Recharge: Short Rest
        Range: Area burst 1 within 10 ♦ Target: Each creature in the burst
        Attack: +6 vs. Reflex
        Hit: 2d6 + 4 fire damage, and the target takes ongoing 5 fire damage (save ends).
        Miss: Half damage.
      - |
        Squall
        Action: Standard ♦ Recharge: Short Rest
        Range: Close blast 3 ♦ Target: Each enemy in the blast
        Attack: +6 vs. Fortitude
        Hit: 1d6 + 4 thunder damage, and you push the target 2 squares.
      - |
        Glass Ward
        Action: Immediate Interrupt ♦ Recharge: Short Rest
        Trigger: You are hit by an attack
        Effect: You gain a +4 power bonus to AC and Reflex until the end of your next turn.
  - name: Odo
    side: heroes
    kind: hero
    tags: [warlord]
    at: e5
    initiative: 12
    level: 2
    hp: 31
    surges: 7
    action_points: 1
    speed: 6
    defenses: {ac: 17, fortitude: 14, reflex: 15, will: 14}
    abilities: {str: 16, dex: 14, cha: 16}
    powers:
      - |
        Boathook
        Action: Standard
        Range: Melee 2 ♦ Target: One creature
        Attack: +7 vs. AC
        Hit: 1d8 + 4 damage. If you have combat advantage against the target, it takes 1d6 extra damage.
        Special: You can use this power as a melee basic attack.
      - |
        Heave To
        Action: Standard
        Range: Close burst 5 ♦ Target: One ally in the burst
        Effect: The target makes a basic attack as a free action.
      - |
        Chin Up
        Action: Minor ♦ Recharge: Short Rest
        Range: Close burst 5 ♦ Target: You or one ally in the burst
        Effect: The target can spend a healing surge and regains 1d6 additional hit points.
      - |
        Backhand
        Action: Immediate Reaction ♦ Recharge: Short Rest
        Trigger: An adjacent enemy misses you with a melee attack
        Range: Melee 1 ♦ Target: The triggering enemy
        Attack: +7 vs. AC
        Hit: 1d8 + 4 damage, and the target is slowed (save ends).
  - name: Lookout
    side: wreckers
    tags: [rogue]
    at: h4
    initiative: 15
    level: 2
    hp: 26
    speed: 6
    defenses: {ac: 15, fortitude: 13, reflex: 15, will: 13}
    powers:
      - |
        Gutting Knife
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +7 vs. AC
        Hit: 1d6 + 5 damage.
        Special: You can use this power as a melee basic attack.
  - name: Captain
    side: wreckers
    tags: [barbarian]
    at: l3
    initiative: 10
    level: 3
    hp: 48
    speed: 6
    defenses: {ac: 16, fortitude: 16, reflex: 14, will: 14}
    powers:
      - |
        Anchor Chain
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +8 vs. AC
        Hit: 2d6 + 4 damage, and you push the target 1 square.
        Special: You can use this power as a melee basic attack.
  - &deckhand
    name: Deckhand 1
    side: wreckers
    rank: minion
    at: l4
    initiative: 8
    level: 2
    hp: 1
    speed: 6
    defenses: {ac: 15, fortitude: 14, reflex: 13, will: 12}
    powers:
      - |
        Belaying Pin
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +7 vs. AC
        Hit: 5 damage.
        Special: You can use this power as a melee basic attack.
  - {<<: *deckhand, name: Deckhand 2, at: m4, initiative: 7}
  - {<<: *deckhand, name: Deckhand 3, at: h7, initiative: 6}
