# Five against five, for measuring speed: marks, triggers, reach, riders and forced movement.
name: Skirmish in the quarry
rules: 4e
map: |
  ....................
  ...~~......##.......
  ...~~......##.......
  ....................
  .......#........~...
  .......#.......~~~..
  .......#............
  ............#.......
  ..##........#.......
  ..##....~~..#.......
  ........~~..........
  ...............##...
  .....#.........##...
  ....................
combatants:
  - name: Warden
    side: heroes
    kind: hero
    at: d6
    hp: 45
    initiative_bonus: 1
    surges: 8
    action_points: 1
    defenses: {ac: 20, fortitude: 18, reflex: 14, will: 14}
    powers:
      - |
        Hammer
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +8 vs. AC
        Hit: 1d10 + 5 damage, and the target is marked until the end of your next turn.
        Special: You can use this power as a melee basic attack.
      - |
        Bar the Way
        Action: Immediate Interrupt
        Trigger: An adjacent enemy marked by you attacks one of your allies
        Effect: You make a melee basic attack against the triggering enemy.
  - name: Pike
    side: heroes
    kind: hero
    at: d7
    hp: 36
    initiative_bonus: 3
    surges: 8
    action_points: 1
    defenses: {ac: 18, fortitude: 16, reflex: 15, will: 15}
    powers:
      - |
        Thrust
        Action: Standard
        Range: Melee 2 ♦ Target: One creature
        Attack: +9 vs. AC
        Hit: 1d10 + 4 damage.
        Special: You can use this power as a melee basic attack.
  - name: Duelist
    side: heroes
    kind: hero
    at: c5
    hp: 32
    initiative_bonus: 5
    surges: 8
    action_points: 1
    defenses: {ac: 18, fortitude: 14, reflex: 18, will: 14}
    powers:
      - |
        Lunge
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +10 vs. AC
        Hit: 1d8 + 4 damage. If you have combat advantage against the target, it takes 1d8 extra damage.
        Special: You can use this power as a melee basic attack.
      - |
        Sidestep
        Action: Immediate Reaction
        Trigger: An enemy misses you
        Effect: You shift 1 square.
  - name: Scout
    side: heroes
    kind: hero
    at: a5
    hp: 33
    initiative_bonus: 6
    surges: 8
    action_points: 1
    defenses: {ac: 17, fortitude: 14, reflex: 17, will: 15}
    powers:
      - |
        Bolt
        Action: Standard
        Range: Ranged 15 ♦ Target: One creature
        Attack: +10 vs. AC
        Hit: 1d10 + 5 damage.
        Special: You can use this power as a ranged basic attack.
  - name: Adept
    side: heroes
    kind: hero
    at: a7
    hp: 29
    initiative_bonus: 2
    surges: 8
    action_points: 1
    defenses: {ac: 16, fortitude: 13, reflex: 15, will: 17}
    powers:
      - |
        Rime
        Action: Standard
        Range: Ranged 10 ♦ Target: One creature
        Attack: +6 vs. Fortitude
        Hit: 1d6 + 5 cold damage, and the target is slowed until the end of your next turn.
        Special: You can use this power as a ranged basic attack.
      - |
        Veil
        Action: Immediate Interrupt ♦ Recharge: Short Rest
        Trigger: You are hit by an attack
        Effect: You gain a +3 power bonus to AC until the end of your next turn.
  - name: Overseer
    side: monsters
    kind: monster
    at: q8
    hp: 56
    initiative_bonus: 4
    defenses: {ac: 20, fortitude: 17, reflex: 16, will: 15}
    powers:
      - |
        Hook
        Action: Standard
        Range: Melee 2 ♦ Target: One creature
        Attack: +9 vs. AC
        Hit: 1d8 + 6 damage, and the target is marked until the end of your next turn.
        Special: You can use this power as a melee basic attack.
  - name: Foreman
    side: monsters
    kind: monster
    at: q10
    hp: 56
    initiative_bonus: 4
    defenses: {ac: 20, fortitude: 17, reflex: 16, will: 15}
    powers:
      - |
        Hook
        Action: Standard
        Range: Melee 2 ♦ Target: One creature
        Attack: +9 vs. AC
        Hit: 1d8 + 6 damage, and the target is marked until the end of your next turn.
        Special: You can use this power as a melee basic attack.
  - name: Hauler
    side: monsters
    kind: monster
    at: q2
    hp: 72
    initiative_bonus: 1
    size: large
    defenses: {ac: 17, fortitude: 19, reflex: 14, will: 14}
    powers:
      - |
        Boulder Fist
        Action: Standard
        Range: Melee 2 ♦ Target: One creature
        Attack: +9 vs. AC
        Hit: 2d6 + 7 damage, and you push the target 1 square.
        Special: You can use this power as a melee basic attack.
  - name: Lookout
    side: monsters
    kind: monster
    at: t9
    hp: 40
    initiative_bonus: 5
    defenses: {ac: 16, fortitude: 14, reflex: 17, will: 15}
    powers:
      - |
        Dart
        Action: Standard
        Range: Ranged 12 ♦ Target: One creature
        Attack: +10 vs. AC
        Hit: 1d6 + 6 damage.
        Special: You can use this power as a ranged basic attack.
  - name: Blaster
    side: monsters
    kind: monster
    at: t7
    hp: 44
    initiative_bonus: 3
    defenses: {ac: 17, fortitude: 15, reflex: 16, will: 16}
    powers:
      - |
        Hot Coal
        Action: Standard
        Range: Ranged 10 ♦ Target: One creature
        Attack: +7 vs. Reflex
        Hit: 1d6 + 3 fire damage, and the target takes ongoing 3 fire damage (save ends).
        Special: You can use this power as a ranged basic attack.
