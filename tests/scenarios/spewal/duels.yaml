# A counter-spell starts a magic duel, which goes first, takes help, and ends by flight.
ruleset: spewal
catalog:
  Bolt: {kind: spell, sp: 1, strength: 5, damage: 8, range: 10}
  Lance: {kind: spell, sp: 1, strength: 5, damage: 8, range: 30}
characters:
  Ada: {player: ana, endurance: 10, wisdom: 32, has: [Bolt]}
  Ben: {player: bo, endurance: 10, wisdom: 16}
  Lich: {endurance: 10, wisdom: 32, has: [Bolt]}
steps:
  - {by: gm, post: "[gm]start combat with Ada, Ben, Lich[/gm]", dice: {d100: [50, 90, 10]}}
  - {by: bo, post: "[action]pass[/action]"}
  - {by: ana, post: "[action]ready counterspell[/action]"}
  - by: gm
    post: "[action=Lich]cast Bolt at Ada[/action]"
    dice: {d100: [40, 40]}
    expect: {Ada.hp: 50, Ada.dueling: true, Lich.sp: 3, Lich.stunned: false, up: [Ada]}
  - by: ana
    post: "[action]attack Lich[/action] [action]cast Bolt at Ben[/action] [action]cast Bolt at Lich[/action]"
    expect: {actions: [refused, refused, resolved], up: [Lich]}
  - {by: gm, post: "[action=Lich]cast Bolt[/action]", dice: {d100: [30, 31, 50]}, expect: {Ada.hp: 42, up: [Ben]}}
  - {by: bo, post: "[action]empower Ada with 2 spell points[/action]", expect: {Ben.sp: 0}}
  - {by: ana, post: "[action]cast Bolt[/action]"}
  - by: gm  # moving is the lich's choice for this exchange; her help turns 30 against 39
    post: "[action=Lich]move away from Ada[/action]"
    dice: {d100: [30, 39, 50]}
    expect: {Lich.hp: 42, Ada.duel_help: 0}
  - {by: bo, post: "[action]pass[/action]"}
  - by: ana  # 11 is past the duel's 10
    post: "[action]retreat from Lich[/action]"
    expect: {Ada.dueling: false, Lich.dueling: false, Ada.stunned: true}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm] [gm]skip[/gm]", expect: {Ada.stunned: false, up: [Lich]}}
  - {by: ana, post: "[action]ready counter-spell[/action]", expect: {actions: [resolved]}}
  - by: gm  # a duel that is shorter than the attacker's reach stuns the attacker
    post: "[gm]give Lich Lance[/gm] [gm]distance Ada Lich 10[/gm] [action=Lich]cast Lance at Ada[/action]"
    dice: {d100: [1, 99]}
    expect: {Lich.stunned: true, Lich.dueling: true, up: [Ada]}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Ada.dueling: false, Ada.sp: 4, Ben.sp: 2}}
  - {by: gm, post: "[gm]start combat with Ada, Ben, Lich[/gm]", dice: {d100: [90, 50, 10]}}
  - {by: ana, post: "[action]ready counter-spell[/action]"}
  - {by: gm, post: "[gm]skip[/gm] [action=Lich]cast Bolt at Ada[/action]", dice: {d100: [1, 99]}, expect: {Ada.dueling: true}}
  - {by: gm, post: "[gm]set Lich hp 0[/gm] [gm]skip[/gm]", expect: {up: [Ben]}}
  - by: gm  # getting up again does not bring the duel back
    post: "[gm]set Lich hp 9[/gm]"
    expect: {Ada.dueling: false, Lich.dueling: false}
