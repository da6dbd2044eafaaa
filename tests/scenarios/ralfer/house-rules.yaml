# Every house rule, changed.
ruleset: ralfer
settings: {double_post_hours: 0}
house_rules:
  skill_points_per_damage: 10
  stance_save_bonus: level
  stance_actions: 2
  critical_multiplier: 3
  winded_actions: 1
  miss_beats_critical: no
  wound_penalty: if hp < hp_max then -10 else 0
  resisted_to(bonus): 2 * bonus
  area_damage_in_cover: 25%
  check_die: d20
  usual_cover: 50
  rest_hours: 2
  words_that_count: 5
  full_rest_hours: 3
  waking_hp: 10
  rest_in_combat: yes
  dual_wield_basic_attacks: yes
characters:
  Mira: {player: ana, level: 16, dex: 16, melee_weapons: 20, has: [Militia Pike, Militia Pike]}
  Blur: {level: 16, dex: 400, has: [Hailburst]}
steps:
  - by: ana
    post: "[action]defend[/action] [action]attack Blur with Pike and Pike[/action] [action]attack Blur[/action]"
    dice: {d100: [98, 100], 4-16: [4, 5, 6]}
    expect: {actions: [resolved, resolved, resolved], Blur.hp: 1555, Mira.will: 18}
  - by: gm
    post: "[action=Blur]check str vs 1[/action] [action=Blur]check str[/action]"
    dice: {d20: [10]}
    expect: {actions: [resolved, refused], outcomes: [failure]}
  - {by: ana, post: "[action]take cover[/action]", expect: {Mira.reflex: 12}}
  - {by: gm, post: "[action=Blur]cast Hailburst at Mira[/action]", dice: {d100: [24], 10-24: [20]}, expect: {Mira.hp: 1595}}
  - {by: gm, post: "[gm]damage Mira 2000[/gm]"}
  - {by: ana, post: "[action]rest[/action]"}
  - {wait: 1h}
  - {by: ana, post: Mira snores.}
  - {wait: 1h, expect: {Mira.hp: 10}}
  - {by: gm, post: "[gm]start combat[/gm]"}
  - {by: ana, post: "[action]rest[/action]", expect: {actions: [resolved]}}
  - {wait: 1h}
  - {by: ana, post: Mira dreams of a long road home.}
  - {wait: 2h 59m, expect: {Mira.hp: 10}}
  - {wait: 1m, expect: {Mira.hp: 1600}}
