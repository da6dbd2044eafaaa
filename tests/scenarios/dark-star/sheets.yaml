# Point-buy, the values that the GM enters, EXP and level-ups.
ruleset: dark-star
catalog:
  Gloom: {kind: spell, school: dark, attack: 10}
characters:
  Elder: {player: bo, hp_max: 10, str: 99}
steps:
  - {by: ana, post: "[sheet=Nyx]wearing Pilgrim's Crook[/sheet]", expect: {reply_has: [not something worn]}}
  - {by: ana, post: "[sheet=Nyx]str 12, fth 6[/sheet]", expect: {actions: [refused], reply_has: [1 unspent]}}
  - {by: ana, post: "[sheet=Nyx]str 12, fth 7, hp_max 500[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]str 12, fth 7, has Gloom[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]str 12, fth 7, core 4, weapon 3[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]STR 12, Faith 7, core 4, weapon 1[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {queue: 1, reply_has: [hp_max]}}
  - by: gm
    post: "[gm]set Nyx hp_max 60[/gm] [gm]set Nyx exp_needed 100[/gm] [gm]approve[/gm]"
    expect: {queue: 0, Nyx.hp: 60, Nyx.str: 12, Nyx.vit: 10, Nyx.mana_max: 0, Nyx.skill_points: 1}
  - {by: ana, post: "[sheet=Nyx]level 2, str 14, dex 11[/sheet]", expect: {actions: [refused], reply_has: [100 EXP]}}
  - {by: gm, post: "[gm]give Nyx 130 exp[/gm]"}
  - {by: ana, post: "[sheet=Nyx]level 2, str 15[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]level 2, str 14, dex 12[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]str +2, dex +1, magic 7[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Nyx.level: 2, Nyx.exp: 30, Nyx.str: 14, Nyx.skill_points: 0}}
  - {by: bo, post: "[sheet=Elder]str +1[/sheet]", expect: {actions: [refused], reply_has: ["99"]}}
