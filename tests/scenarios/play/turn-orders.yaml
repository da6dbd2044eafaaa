# Strict, blocks, sides and free, changed in mid-fight. Agility sets the order.
ruleset: kowsauni
characters:
  Rook: {player: ana, health: 5, agility: 9}
  Ivy: {player: bo, health: 5, agility: 8}
  Troll: {health: 5, agility: 6}
  Pim: {player: cy, health: 5, agility: 4}
  Rat: {health: 1, agility: 2}
steps:
  - {by: gm, post: "[gm]start the fight[/gm]", expect: {up: [Rook], reply_has: ["Order: Rook, Ivy, Troll, Pim, Rat."]}}
  - {by: bo, post: "[action]pass[/action]", expect: {actions: [queued], up: [Rook]}}
  - {by: ana, post: "[action]end my turn[/action]", expect: {up: [Troll], reply_has: ["Up next: Troll"]}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip Pim's turn[/gm] [gm]skip Rat[/gm] [gm]order blocks[/gm]", expect: {up: [Rook, Ivy]}}
  - {by: bo, post: "[action]pass[/action]", expect: {actions: [resolved], up: [Rook]}}
  - {by: gm, post: "[gm]damage Troll 50[/gm]", expect: {up: [Rook, Pim]}}  # The fallen divide no block.
  - {by: gm, post: "[gm]undo[/gm]", expect: {up: [Rook]}}
  - {by: gm, post: "[gm]turn order by side[/gm]", expect: {up: [Rook, Pim]}}
  - {by: gm, post: "[gm]skip all[/gm]", expect: {up: [Troll, Rat]}}
  - {by: gm, post: "[action=NPCs]pass[/action] [gm]set order to free[/gm]", expect: {up: [Rook, Ivy, Troll, Pim, Rat]}}
  - {by: gm, post: "[gm]skip[/gm]", expect: {actions: [unclear], reply_has: [Say who to skip]}}
  # One who is revived before the round ends still has a turn in it.
  - {by: gm, post: "[gm]damage Pim 50[/gm]", expect: {up: [Rook, Ivy, Troll, Rat]}}
  - {by: gm, post: "[gm]heal Pim 5[/gm]", expect: {up: [Rook, Ivy, Troll, Pim, Rat]}}
