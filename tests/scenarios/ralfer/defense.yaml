# Saves, cover, the stance, wounds and checks.
ruleset: ralfer
settings: {double_post_hours: 0}
catalog:
  Blast: {kind: spell, rank: 1, mp: 1, min: 10, max: 30, save: reflex, area: true}
  Dread: {kind: spell, rank: 1, mp: 1, min: 5, max: 6, save: will}
characters:
  Mira: {player: ana, level: 6, str: 16, dex: 20, wis: 16, has: [Cinder Wisp]}
  Bram: {player: bo, level: 2, has: [Cinder Wisp]}
  Hag: {level: 26, has: [Blast, Dread]}
steps:
  - {by: ana, post: "[action]take cover behind the well[/action]", expect: {Mira.evasion: 9, Mira.reflex: 9}}
  - by: gm  # her own Reflex resists to 6, and the cover to 10 for half
    post: "[action=Hag]cast Blast at Mira[/action] [action=Hag]cast Blast at Mira[/action]
           [action=Hag]cast Blast at Mira and Bram[/action]"
    dice: {d100: [6, 10, 11, 3], 10-30: [21, 20]}
    expect: {Mira.hp: 570, Bram.hp: 200}
  - {by: ana, post: "[action]take 50% cover[/action]", expect: {actions: [held], Mira.evasion: 9}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Mira.evasion: 13}}
  - {by: gm, post: "[gm]set scene cover 100%[/gm]"}
  - {by: ana, post: "[action]take cover 100[/action]", expect: {actions: [resolved], Mira.evasion: 21}}
  - {by: ana, post: "[action]leave cover[/action] [action]inflict pain[/action]", expect: {Mira.evasion: 5, Mira.will: 10}}
  - by: gm
    post: "[action=Hag]cast Dread on Mira[/action] [action=Hag]cast Dread on Mira[/action]"
    dice: {d100: [11, 12], 5-6: [6]}
    expect: {Mira.hp: 564}
  - by: ana
    post: "[action]takes a defensive stance[/action] [action]cast Cinder Wisp at Hag[/action] [action]check str vs 60[/action]"
    dice: {d100: [57]}
    expect: {actions: [resolved, refused, resolved], outcomes: [success], Mira.evasion: 11, Mira.will: 7}
  - {by: ana, post: She holds her ground., expect: {Mira.defending: true}}
  - {by: gm, post: "[gm]set Mira hp 150[/gm]"}
  - by: ana  # three quarters are gone: -6 in place of -2
    post: "[action]check Strength against 60[/action] [action]check str vs 200[/action]"
    dice: {d100: [62, 100]}
    expect: {outcomes: [failure, success], Mira.defending: false}
  - by: ana  # the wounds leave nothing of her Will 4, but a natural 1 still resists
    post: "[action]save will[/action] [action]save will[/action] [action]save will with pain[/action]"
    dice: {d100: [2, 1, 5]}
    expect: {outcomes: [failure, success, success]}
  - by: ana
    post: "[action]check str vs 1[/action] [action]check dex[/action]"
    dice: {d100: [1, 40]}
    expect: {outcomes: [failure], reply_has: ["39"]}
  - {by: gm, post: "[gm]start combat with Bram, Hag[/gm]"}
  - by: bo  # a lone spell is the whole post, though a save can still be called for
    post: "[action]cast Cinder Wisp at Hag[/action]"
    dice: {8-20: [8]}
  - {by: bo, post: "[action]save reflex[/action]", dice: {d100: [3]}, expect: {outcomes: [success], up: [Hag]}}
