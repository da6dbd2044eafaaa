# Every house rule, changed.
ruleset: kowsauni
settings: {double_post_hours: 0}
house_rules:
  starting_cp: 50
  starting_gold: 10
  training_cp: 2
  dice_at_19: 3d12
  dice_above_20: 2d20
  weapon_stat(arm): 2 * might
  unarmed_dice: 1d2
  rest_hours: 1
  rest_hp: hp_max
  defeated_at: 5
  ties_every_round: yes
characters:
  Troll: {health: 6}
steps:
  - {by: ana, post: "[sheet=Rook]health 2, might 19, charisma 21, trained sword[/sheet]"}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Rook.cp: 6, Rook.gold: 10}}
  - {by: ana, post: "[action]check might vs 35[/action]", dice: {d12: [12, 12, 12]}, expect: {outcomes: [success]}}
  - {by: ana, post: "[action]check charisma vs 39[/action]", dice: {d20: [20, 20]}, expect: {outcomes: [success]}}
  - {by: gm, post: "[gm]start combat with Rook, Troll[/gm]", dice: {d10: [5, 5, 9, 2]}, expect: {up: [Rook]}}
  - {by: ana, post: "[action]attack Troll[/action]", dice: {d2: [2]}, expect: {Troll.hp: 20}}
  - {by: gm, post: "[gm]skip[/gm]", dice: {d10: [1, 2]}, expect: {up: [Troll]}}
  - {by: gm, post: "[gm]damage Rook 15[/gm]", expect: {Rook.defeated: true}}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - {by: ana, post: "[action]rest[/action]"}
  - {wait: 1h, expect: {Rook.hp: 20}}
