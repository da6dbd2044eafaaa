# The ends of the dice table, and what breaks a rest.
ruleset: kowsauni
settings: {double_post_hours: 0}
characters:
  Rook: {player: ana, health: 5, hp: 10, might: 19, agility: 25, magic: 2, mp: 0, has: [Sleet Needle]}
steps:
  - {by: ana, post: "[action]cast Sleet Needle at Rook[/action]", expect: {actions: [refused], reply_has: [not trained]}}
  - {by: ana, post: "[action]check might vs 9[/action]", dice: {d8: [1, 2, 3, 4]}, expect: {outcomes: [success]}}
  - {by: ana, post: "[action]check agility vs 6[/action]", dice: {d6: [1, 1, 1, 1, 1, 1]}, expect: {outcomes: [failure]}}
  - {by: ana, post: "[action]rest[/action]"}
  - {wait: 7h}
  - {by: ana, post: "[action]check charisma[/action]", dice: {d2: [2]}}
  - {wait: 9h, expect: {Rook.hp: 10}}
  - {by: ana, post: "[action]sleep by the fire[/action]"}
  - {by: gm, post: "[gm]damage Rook 1[/gm]"}
  - {wait: 9h, expect: {Rook.hp: 9}}
  - {by: ana, post: "[action]take a complete rest[/action]"}
  - {wait: 7h}
  - {by: ana, post: Rook mumbles.}
  - {wait: 1h, expect: {Rook.hp: 14, Rook.mp: 4}}
  - {by: gm, post: "[gm]grant Rook a complete rest[/gm]", expect: {Rook.hp: 19}}
