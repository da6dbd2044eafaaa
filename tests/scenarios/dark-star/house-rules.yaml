# Every house rule, changed, and a formula for an entered value.
ruleset: dark-star
settings: {double_post_hours: 0}
house_rules:
  hp_max: 10 * vit
  replenishment: 10%
  speed_target: 80
  weapon_bonus(arm): str
  hit_chance(base_accuracy, foe): base_accuracy - foe.evasion
  physical_defense(foe, kinds): max([stat(foe, 'def_' + kind) for kind in kinds])
  spell_bonus(school): att
  starting_range: 2
  range_outside_combat: yes
  unarmed_accuracy: 30
  unarmed_attack: 9
  medium_load_share: 10%
  heavy_load_share: 50%
  medium_load_penalty: 1
  heavy_load_penalty: 3
  condition_damage: 7
  build_up_fades: no
  dark_for_players: yes
catalog:
  Fang: {kind: weapon, accuracy: 50, physical: 12, types: [slash, pierce], bleed: 6, weight: 4, needs_str: 12}
  Gloom: {kind: spell, school: dark, attack: 10}
characters:
  Kael: {player: ana, str: 11, att: 5, speed: 5, equip_load: 20, wielding: [Fang], has: [Gloom]}
  Wight: {evasion: 13, def_slash: 6, def_pierce: 2, threshold_bleed: 5, equip_load: 10, wearing: [Quilted Jack]}
steps:
  - expect: {Kael.hp: 100, Kael.speed: 4, Wight.evasion: 10}
  - by: ana
    post: "[action]punch Wight[/action] [action]approach Wight[/action] [action]attack Wight[/action] [action]punch Wight[/action]"
    dice: {d100: [20]}
    expect: {actions: [refused, resolved, refused, resolved], Wight.hp: 94}
  - {by: gm, post: "[gm]set Kael str 12[/gm]"}
  - {by: ana, post: "[action]attack Wight[/action]", dice: {d100: [40]}, expect: {Wight.hp: 80, Wight.bleeding: true}}
  - {by: ana, post: "[action]cast Gloom at Wight[/action]", dice: {d100: [90]}, expect: {Wight.hp: 65}}
  - {by: gm, post: "[gm]start combat with Kael, Wight[/gm]", dice: {d20: [1, 2], d100: [40]}, expect: {Wight.hp: 68, reply_has: [Standard]}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Wight.bleeding: true}}
