# Temporary HP, a summon, a reaction, the die ladder, items, and defeat.
ruleset: kowsauni
house_rules: {unarmed_dice: 1d4}
catalog:
  Rapier: {kind: weapon, type: sword, dice: 1d12, stat: agility}
  Knife: {kind: weapon, dice: 1d4}
  Thin Ward: {kind: spell, school: nature, mp: 1, temp_hp: 3}
characters:
  Rook: {player: ana, health: 5, might: 1, agility: 6, trained: [sword],
         wielding: [Rapier, Wicker Targe], has: [Knife, Riposte, Keening Edge, Pitch Pot, Nettle Draught]}
  Ivy: {player: bo, health: 1, magic: 9, agility: 5, trained: [nature, wind], wielding: [Agate Rod],
        has: [Barkhide, Thin Ward, Thistle Sprite, Whetting Gale]}
  Troll: {health: 10, might: 10, defense: 2, spirit: 1, agility: 1}
steps:
  - {by: bo, post: "[action]cast Barkhide[/action]", expect: {actions: [refused], Ivy.mp: 20}}
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Rook], Rook.defense: 1}}
  - by: ana  # the rapier names Agility, and the enchantment adds 1
    post: "[action]attack Troll[/action] [action]ready Riposte[/action]"
    dice: {d12: [5]}
    expect: {actions: [resolved, resolved], Troll.hp: 90}
  - {by: bo, post: "[action]cast Barkhide on Rook[/action]", expect: {Rook.temp_hp: 8}}
  - by: gm  # 13 takes the 8 temporary HP first, and the riposte spends his AP before he gains the next
    post: "[action=Troll]attack Rook[/action]"
    dice: {d4: [4, 2]}
    expect: {Rook.temp_hp: 0, Rook.hp: 45, Troll.hp: 84, Rook.ap: 1}
  - {by: ana, post: "[action]throw Pitch Pot at Troll[/action]", dice: {d6: [3, 4]}, expect: {Troll.hp: 78}}
  - {by: bo, post: "[action]cast Whetting Gale on Rook[/action]"}
  - {by: gm, post: "[gm]skip[/gm]"}
  - {by: ana, post: "[action]attack Troll[/action]", dice: {d8: [1, 2]}, expect: {Troll.hp: 70}}
  - {by: bo, post: "[action]summon Thistle Sprite[/action]", expect: {up: [Troll]}}
  - {by: gm, post: "[action=Troll]attack Sprite[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]skip[/gm] [gm]set Ivy temp_hp 5[/gm]"}
  - {by: ana, post: "[action]drink Nettle Draught[/action]", dice: {d6: [6, 6]}, expect: {Rook.hp: 50}}
  - by: bo  # one summon at a time, and a lesser ward does not stack
    post: "[action]cast Thistle Sprite[/action] [action]cast Thin Ward[/action]"
    expect: {actions: [refused, resolved], Ivy.temp_hp: 5, up: [Thistle Sprite]}
  - {by: bo, post: "[action=Thistle Sprite]attack Troll[/action]", dice: {d4: [4]}, expect: {Troll.hp: 66}}
  - {by: gm, post: "[gm]damage Ivy 15[/gm] [gm]skip[/gm]", expect: {Ivy.defeated: true}}
  - {by: ana, post: "[action]swap to Knife[/action]", expect: {Rook.wielding: [Knife, Wicker Targe], up: [Thistle Sprite]}}
  - {by: bo, post: "[action=Ivy]cast Thin Ward[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]set Rook temp_hp 4[/gm] [gm]end combat[/gm]", expect: {Rook.temp_hp: 0, Rook.ap: 0, Rook.honed: 0, Ivy.summons: []}}
  - {by: bo, post: "[action=Ivy]rest[/action]", expect: {actions: [resolved]}}
  - {wait: 8h, expect: {Ivy.hp: 1, Ivy.defeated: false, Ivy.mp: 20}}
