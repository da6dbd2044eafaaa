# Outside combat: hands, catalysts, willing targets, damage by type, thresholds and equip load.
ruleset: dark-star
settings: {double_post_hours: 0}
catalog:
  Fang: {kind: weapon, accuracy: 50, physical: 12, types: [slash, pierce, crush], water: 9, air: 2, poison: 6, weight: 4}
  Plate: {kind: armor, weight: 30}
  Smite: {kind: spell, school: light, accuracy: 50, attack: 10, mana: 5, range: [long, long]}
  Gloom: {kind: spell, school: dark, attack: 10}
  Slap: {kind: skill, cost: swift, physical: 1}
  Heave: {kind: skill, needs_str: 11}
characters:
  Kael: {player: ana, hp_max: 100, mana_max: 30, stamina_max: 20, accuracy: 5, fth: 13, equip_load: 12,
         has: [Fang, Pilgrim's Crook, Plate, Quilted Jack, Smite, Gloom, Dawn's Mercy, Bitterroot Tonic]}
  Sela: {player: bo, hp_max: 80, hp: 20, evasion: 50, int: 2, has: [Slap, Heave]}
  Wight: {hp_max: 200, evasion: 5, def_slash: 4, def_pierce: 3, def_crush: 1, res_water: 2, res_air: 9, res_light: 3,
          threshold_poison: 6, has: [Gloom]}
steps:
  - expect: {Sela.ailing: true, Kael.ailing: false}
  - by: ana  # 12 - 2 physical, 9 - 2 water, and no air
    post: "[action]draw Fang with both hands[/action] [action]cast Smite at Wight[/action] [action]attack Wight[/action]"
    dice: {d100: [50]}
    expect: {actions: [resolved, refused, resolved], Wight.hp: 183, Wight.poisoned: false}
  - by: ana
    post: "[action]one-hand Fang[/action] [action]cast Smite at Wight[/action] [action]move toward Wight[/action]"
    dice: {d100: [50]}
    expect: {actions: [resolved, resolved, resolved], Wight.hp: 163}
  - by: ana  # both hands are full, but one holds a catalyst; nobody dodges a healing spell
    post: "[action]draw crook[/action] [action]two-hand Fang[/action] [action]cast Dawn's Mercy on Sela[/action]"
    expect: {actions: [resolved, refused, resolved], Sela.hp: 43, Kael.mana: 15, Kael.medium_load: true}
  - {by: ana, post: "[action]attack Wight with Fang[/action]", dice: {d100: [1]}, expect: {Wight.poisoned: true}}
  - by: ana
    post: "[action]wear Plate[/action] [action]wear Quilted Jack[/action] [action]stow crook[/action] [action]wear Jack[/action]"
    expect: {actions: [refused, refused, resolved, resolved], Kael.heavy_load: true, Kael.def_slash: 4}
  - by: ana
    post: "[action]cast Gloom at Wight[/action] [action]use tonic on Sela[/action]"
    expect: {actions: [refused, resolved], Sela.hp: 68}
  - {by: ana, post: "[action]drink tonic[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[action=Wight]cast Gloom at Kael[/action]", dice: {d100: [100]}, expect: {Kael.hp: 90}}
  - {by: bo, post: "[action]pick up a rock[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve as swift[/gm]", expect: {reply_has: [1 of 1 Swift]}}
  - {by: ana, post: "[action]accept[/action]", expect: {Kael.willing: true}}
  - {by: bo, post: "[action]use Slap on Kael[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {reply_has: [Physical 1], reply_lacks: [d100]}}
  - {by: bo, post: "[action]use Heave[/action]", expect: {actions: [refused], reply_has: [needs STR 11]}}
