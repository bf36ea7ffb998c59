# House rules for a table that likes its fights short and dangerous.
#
#   bloodied rules 4e examples/gritty.yaml
#   bloodied compare benchmarks/skirmish.yaml --rules 4e,examples/gritty.yaml
name: Gritty
extends: 4e
switches:
  opportunity attack: immediate action
  action points per encounter: 2
remove: [Total Defense]
cards:
  - |
    Second Wind
    Action: Standard ♦ Recharge: Long Rest
    Effect: You spend a healing surge.
  - |
    Desperate
    Effect: While you are bloodied, you gain a +2 bonus to damage rolls.
items:
  pike: {damage: 1d10, proficiency: 2, hands: 2, reach: 3}
