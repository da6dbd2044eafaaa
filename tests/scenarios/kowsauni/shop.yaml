# Creation, the shop, carrying, training, what stops a spell, and spending CP.
ruleset: kowsauni
settings: {double_post_hours: 0}
catalog:
  Greataxe: {kind: weapon, type: axe, dice: 1d12, size: large, price: 100}
  Opal: {kind: trinket, price: 10, bonuses: {spirit: 2}}
characters:
  Troll: {health: 9, spirit: 1}
steps:
  - {by: ana, post: "[sheet=Rook]health 5, wielding Opal[/sheet]", expect: {reply_has: [not something wielded]}}
  - {by: ana, post: "[sheet=Rook]health 20, might 11[/sheet]", expect: {actions: [refused], reply_has: [31 CP]}}
  - by: ana
    post: |
      [sheet=Rook]
      Health: 6, Might: 5, Magic: 7, Dexterity: 2
      Trained: sword, sling, ice, light armor
      Has: Second Wind, Sleet Needle
      [/sheet]
    expect: {actions: [held]}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Rook.cp: 2, Rook.gold: 1250, Rook.hp: 60, Rook.ap_per_turn: 2}}
  - by: ana  # 4 + 2 + 1 leaves no room to carry armor, but some to wear it
    post: |
      Action: buy a Greataxe
      Action: buy Drover's Falchion
      Action: buy Fowling Sling
      Action: buy Boiled Cuirass
      Action: buy Boiled Cuirass and wear it
      Action: buy Hare's Foot
      Action: buy Opal
      Action: buy Opal
    expect:
      actions: [resolved, resolved, resolved, refused, resolved, refused, resolved, refused]
      Rook.gold: 290
      Rook.defense: 2
      Rook.spirit: 0
  - by: ana
    post: "[action]attack Troll with Greataxe[/action] [action]cast Sleet Needle at Troll[/action] [action]wear Opal[/action]"
    expect: {actions: [refused, refused, resolved], Rook.spirit: 2}
  - by: ana
    post: "[action]take off Cuirass[/action] [action]drop Greataxe[/action] [action]take off Cuirass[/action]"
    expect: {actions: [refused, resolved, resolved]}
  - {by: ana, post: "[action]cast Sleet Needle at Troll[/action]", dice: {d8: [4]}, expect: {Troll.hp: 80}}
  - {by: ana, post: "[action]draw Falchion[/action] [action]attack Troll[/action]", expect: {actions: [resolved, refused]}}
  - by: ana
    post: "[action]cast Sleet Needle at Troll[/action] [action]attack Troll with Sling[/action] [action]swap Falchion for Sling[/action]"
    expect: {actions: [refused, refused, resolved]}
  - {by: ana, post: "[action]shoot Troll[/action]", dice: {d6: [3]}, expect: {Troll.hp: 75}}
  - {by: gm, post: "[gm]take Boiled Cuirass from Rook[/gm] [gm]give Rook Hare's Foot[/gm]"}
  - {by: ana, post: "[action]equip Hare's Foot[/action]", expect: {Rook.agility: 1, Rook.spirit: 0}}
  - {by: ana, post: "[sheet=Rook]might 8[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Rook]might 8, magic 5[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Rook]might 9, magic 5[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Rook.cp: 0, Rook.might: 9, Rook.mp: 10}}
  - {by: gm, post: "[gm]set Rook wearing Opal, Hare's Foot[/gm]", expect: {actions: [refused], Rook.spirit: 0}}
  - by: bo
    post: "[sheet=Pip]health 5, wearing Opal, Hare's Foot[/sheet]"
    expect: {actions: [refused], reply_has: only 1 trinket at a time}
  - {by: gm, post: "[gm]give Rook 2 Agate Rod[/gm]"}
  - {by: ana, post: "Action: wield Agate Rod and Agate Rod", expect: {reply_has: only 1 focus at a time}}
