# NPCs that are made up on the spot, and named as a group.
ruleset: ralfer
characters:
  Mira: {player: ana}
  Nobody Else: {}
steps:
  - {by: gm, post: "[gm]add Mira level 3[/gm]", expect: {actions: [unclear], reply_has: [use give or set]}}
  - {by: gm, post: "[gm]add 2 Werewolves: level 2[/gm] [gm]add 2 Undead: level 1[/gm]", expect: {Werewolf 2.hp: 200}}
  - {by: gm, post: "[gm]damage Werewolves 5[/gm] [gm]damage all Undead 2[/gm]", expect: {Werewolf 1.hp: 195, Undead 1.hp: 98}}
  - {by: gm, post: "[gm]damage Undead 2[/gm]", expect: {actions: [unclear]}}
  - {by: ana, post: "[action]attack Nobody Else barehanded[/action]", dice: {d100: [50], 1-6: [4]}, expect: {Nobody Else.hp: 96}}
  - {by: gm, post: "[gm]add 50 Rats: level 1[/gm] [gm]add 50 Bats: level 1[/gm]"}
  - {by: gm, post: "[gm]damage all 1[/gm]", expect: {actions: [unclear], Mira.hp: 100, reply_has: [100 characters at most]}}
  - {by: gm, post: "[gm]start combat[/gm]", expect: {actions: [refused], reply_has: [100 combatants at most]}}
