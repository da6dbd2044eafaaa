# Area spells and bombs, bare hands, and a character whom the GM has loaded past every limit.
ruleset: kowsauni
settings: {double_post_hours: 0}
catalog:
  Leech Mist: {kind: spell, school: dark, mp: 2, dice: 1d6, damage_type: shadow, temp_hp: 1d4, area: yes}
  Keg: {kind: bomb, dice: 1d10, area: yes}
  Pike: {kind: weapon, type: pike, dice: 1d10, size: large}
  Maul: {kind: weapon, type: maul, dice: 2d8, size: large}
  Plate: {kind: armor, type: plate, defense: 5}
characters:
  Ivy: {player: bo, health: 3, magic: 4, agility: 3, trained: [dark, ice], has: [Leech Mist, Sleet Needle, Keg]}
  Mule: {player: ana, health: 3, might: 3, gold: 900, cp: 1, trained: [pike, maul],
         wielding: [Pike], wearing: [Plate], has: [Maul, Hare's Foot]}
  Troll: {health: 5, spirit: 1, defense: 2, agility: 2}
  Imp: {health: 5, spirit: 9, agility: 1}
steps:
  - {by: ana, post: "[action]punch Troll[/action]", expect: {Troll.hp: 49, Mule.bulk: 9, Mule.defense: 0}}
  - {by: ana, post: "[action]swap weapons[/action]", expect: {Mule.wielding: [Maul]}}
  - {by: ana, post: "[action]wear Hare's Foot[/action]", expect: {Mule.agility: 1}}
  - by: ana  # a power weighs nothing
    post: "[action]buy Haymaker[/action] [action]buy Haymaker[/action] [action]buy Nettle Draught[/action]"
    expect: {actions: [resolved, refused, refused], Mule.gold: 600}
  - {by: ana, post: "[sheet]might 4[/sheet]", expect: {actions: [held], reply_has: [0 CP and 600 gold are left]}}
  - by: ana
    post: "[action]drop Pike[/action] [action]buy 4 Nettle Draught[/action] [action]buy 3 Nettle Draught[/action]"
    expect: {actions: [resolved, refused, resolved], Mule.gold: 450, Mule.bulk: 8}
  - {by: gm, post: "[gm]start combat with Ivy, Troll, Imp[/gm]"}
  - by: bo  # the damage is rolled for each target, and her temporary HP once
    post: "[action]cast Sleet Needle at Troll and Imp[/action] [action]cast Leech Mist at Troll and Imp[/action]"
    dice: {d6: [6, 4], d4: [3]}
    expect: {actions: [refused, resolved], Troll.hp: 40, Imp.hp: 50, Ivy.mp: 6, Ivy.temp_hp: 3}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm]"}
  - {by: bo, post: "[action]throw Keg at all enemies[/action]", dice: {d10: [5, 7]}, expect: {Troll.hp: 37, Imp.hp: 43}}
  - {by: cy, post: "[sheet=Wren]health 9, cp 20[/sheet]", expect: {actions: [refused], reply_has: [21 CP]}}
  - {by: cy, post: "[sheet=Wren]health 9, cp 21, gold 9000[/sheet]", expect: {actions: [refused], reply_has: [1500 gold]}}
  - {by: cy, post: "[sheet=Wren]health 9, cp 21, gold 1500[/sheet]", expect: {actions: [held]}}
