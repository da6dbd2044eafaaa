# Numbered NPCs, groups, an area attack, and the summary with its rewards.
ruleset: kowsauni
house_rules: {unarmed_dice: 1d4}
catalog:
  Goblin: {kind: npc, health: 1, might: 2, reward: [15 gold, Nettle Draught]}
  Dire Wolf: {kind: npc, health: 1, agility: 9, orders: attack weakest, reward: [Wolf Pelt]}
  Hail: {kind: spell, mp: 1, dice: 1d6, area: yes}
characters:
  Rook: {player: ana, health: 6, agility: 5, magic: 8, has: [Hail]}
  Ivy: {player: bo, health: 3, agility: 4}
steps:
  - {by: gm, post: "[gm]add 3 Gobblins[/gm]", expect: {actions: [unclear], reply_has: ["Did you mean Goblin?"]}}
  - {by: gm, post: "[gm]add 5000 Goblin[/gm]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]add Goblin x9[/gm]", expect: {Goblin 9.hp: 10}}
  - {by: gm, post: "[gm]undo[/gm]"}
  - by: gm
    post: "[gm]add three goblins and a dire wolf[/gm] [gm]start combat[/gm] [action=Goblins]attack nearest[/action]"
    dice: {d10: [1, 9, 5], d4: [3]}
    expect: {Ivy.hp: 27, up: [Rook], reply_has: ["Dire Wolf, Rook, Ivy, Goblin 2, Goblin 3, Goblin 1."]}
  - {by: ana, post: "[action]attack Goblins[/action]", expect: {actions: [unclear], reply_has: [takes one character]}}
  - by: ana
    post: "[action]cast Hail at Goblins 1, 3 and the wolf[/action]"
    dice: {d6: [2, 1, 6]}
    expect: {Goblin 1.hp: 0, Goblin 2.hp: 10, Goblin 3.hp: 1, Dire Wolf.hp: 0, Rook.mp: 15}
  - {by: bo, post: "[action]pass[/action]", dice: {d4: [1, 2]}, expect: {Rook.hp: 53, up: [Rook]}}
  - {by: gm, post: "[gm]remove Goblin 1[/gm] [gm]deal 10 damage to Goblin 2-3[/gm]", expect: {reply_has: [Nobody is left to fight]}}
  - by: gm
    post: "[gm]end combat[/gm]"
    expect:
      Ivy.gold: 45
      Ivy.has: [Nettle Draught, Nettle Draught, Nettle Draught]
      reply_has:
        - The fight lasted 1 round.
        - Rook dealt 33 damage and took 7.
        - "Fallen: Goblin 1, Goblin 2, Goblin 3 and Dire Wolf."
        - 45 gold, 3 Nettle Draught and 1 Wolf Pelt each
  - {by: gm, post: "[gm]undo[/gm]", expect: {Ivy.gold: 0, up: [Rook]}}
  - {by: gm, post: "[gm]end combat[/gm] [gm]add Troll: health 8, agility 7[/gm] [gm]start combat[/gm]", expect: {reply_has: ["with Rook, Ivy and Troll"]}}
