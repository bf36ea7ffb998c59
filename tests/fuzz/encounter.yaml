name: Every key
about: A cellar.
odds: Fair
rules: {extends: edge, switches: {distance: squares}}
seed: 7
light: dim
pit_depth: 3
map: |
  ...#..o.
  ...+..~~
  .12#==:%
items:
  harpoon: {damage: 1d8, critical: 1d6, proficiency: 2, range: 3/6, thrown: yes, hands: 1}
  elixir: {effect: "You regain 15 hit points."}
floor: {c1: [dagger, elixir]}
templates:
  - &rat {side: vermin, hp: 12, defenses: {ac: 14, fortitude: 12, reflex: 14, will: 11}}
combatants:
  - name: Wren
    side: heroes
    kind: hero
    at: c1
    level: 2
    hp: 28
    current_hp: 14
    temp_hp: 2
    surges: 8
    current_surges: 3
    action_points: 1
    failed_death_saves: 1
    initiative: 30
    counters: {power points: 2}
    defenses: {ac: 17, fortitude: 15, reflex: 13, will: 12}
    abilities: {str: 18}
    skills: {athletics: 9}
    holding: [harpoon]
    carrying: [elixir]
    spent: [Second Wind]
    powers:
      - |
        Sweep
        Action: Standard ♦ Recharge: Short Rest
        Range: Melee 1 ♦ Target: One creature
        Attack: +7 vs. Reflex
        Hit: 1[W] + 4 damage, and you push the target 1 square.
  - {<<: *rat, name: Rat, at: b1, size: small, speeds: {swim: 4}, resist: {fire: 5}, immune: [prone]}
  - {<<: *rat, name: Lurker, at: f1, hidden: 18, conditions: [slowed], tags: [undead], arrives: 2}
  - {<<: *rat, name: Pup, at: e1, owner: Rat, rank: minion, hp: 1, speed: 30 ft}
  - {from: Reedling Nipper, side: vermin, at: h2, scale_to: 3, make: elite, remarks: Hungry}
things:
  - name: Embers
    kind: zone
    at: [a2:a3, c2]
    hidden: 15
    side: vermin
    powers:
      - |
        Embers
        Effect: Any creature that ends its turn in the zone takes 5 fire damage.
dice: {Wren: {d20: [15, 3], d8: [4]}}
lessons: {turn: You have three actions., bloodied: [Half gone., Heal.]}
script:
  - {who: Wren, use: Sweep, target: Rat, force: {Rat: a1}, knock_out: yes}
  - {who: Wren, use: Walk, move: [b2, a2]}
  - {who: Rat, pass: Opportunity Attack}
  - {who: Wren, use: Ready, power: Melee Basic Attack, trigger: An enemy moves, overruled: yes}
  - show
