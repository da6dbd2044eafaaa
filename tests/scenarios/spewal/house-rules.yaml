# Every house rule, changed.
ruleset: spewal
settings: {double_post_hours: 0}
house_rules:
  action_points: 7
  hp_per_endurance: 10
  base_toughness: endurance
  barely_successful_to: 74
  xp_bonus: 100%
  starting_distance: 12
  range_penalty(far, reach): -far
  close_range(reach): reach
  strength_gap: 3
  top_row_floor: 1/2
  with_critical(share, bonus): share * (1 + bonus)
  rend_comes_first: yes
  rend_mends: no
  downed_at: 5
  death_rolls_at: 5
  reaction_gain: 1
  reactions_add_up: no
  defender_wins_ties: no
  spell_points_refill: no
  move_distance: 10
  melee_reach: 2
  unarmed_strength: 20
  unarmed_damage: 8
catalog:
  Gun: {kind: weapon, strength: 12, damage: 10, range: 12, rend: 2}
characters:
  Vik: {player: ana, endurance: 10, wisdom: 8, sp: 0, has: [Gun]}
  Orc: {endurance: 10}
steps:
  - by: ana  # 24 against 10 - 2 is the top row: half under 15, then 130% x 2
    post: "[action]punch Orc[/action] [action]attack Orc[/action] [action]attack Orc[/action] [action]attack Orc[/action]
           [action]approach Orc[/action] [action]check luck[/action] [action]ready dodge[/action]"
    dice: {d100: [61, 62, 14, 62, 100, 75]}
    expect:
      actions: [refused, resolved, resolved, resolved, resolved, resolved, resolved]
      Orc.hp: 69
      Vik.reactions: 1
      reply_has: ["75, successful"]
  - by: gm  # the dodge loses a tie, and 20 against 10 is no longer the top row
    post: "[action=Orc]attack Vik[/action] [gm]give Vik 10 xp[/gm]"
    dice: {d100: [50, 50, 90]}
    expect: {Vik.hp: 92, Vik.xp: 20}
  - {by: gm, post: "[gm]start combat with Vik, Orc[/gm] [gm]set Orc hp 5[/gm]", dice: {d100: [90, 10]}}
  - {by: ana, post: "[action]pass[/action]", dice: {d100: [2]}}
  - {by: ana, post: "[action]pass[/action]", dice: {d100: [2]}, expect: {Vik.reactions: 1, Orc.death_failures: 2}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Vik.sp: 0, Orc.rend: 4}}
