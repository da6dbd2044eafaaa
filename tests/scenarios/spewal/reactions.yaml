# Initiative, each reaction, death rolls and an execution.
ruleset: spewal
catalog:
  Axe: {kind: weapon, strength: 8, damage: 10}
  Bow: {kind: weapon, strength: 4, damage: 6, range: 20}
characters:
  Vik: {player: ana, endurance: 16, agility: 32, perception: 8, wielding: [Axe], has: [Bow]}
  Orc: {endurance: 16, strength: 3, has: [Axe]}
  Imp: {endurance: 8, hp: -9}
steps:
  - {by: gm, post: "[gm]start combat with Vik, Orc, Imp[/gm]", dice: {d100: [46, 50, 1, 70, 20]}, expect: {up: [Vik], Imp.downed: true}}
  - by: ana
    post: "[action]ready dodge[/action] [action]ready a counter-attack[/action] [action]execute Orc[/action]"
    expect: {actions: [resolved, resolved, refused], Vik.reactions: 2}
  - by: gm  # the dodge wins a tie, and 60 + 4 counters for half
    post: "[action=Orc]attack Vik[/action] [action=Orc]ready block[/action]"
    dice: {d100: [54, 50, 60, 50]}
    expect: {Vik.hp: 80, Orc.hp: 75, Vik.reactions: 0, Orc.reactions: 1, up: [Vik]}
  - by: ana  # the block fails by 1, and there is no second one
    post: "[action]attack Orc[/action] [action]attack Orc[/action] [action]ready overwatch[/action]"
    dice: {d100: [53, 50, 50, 50]}
    expect: {Orc.hp: 55, Orc.reactions: 0}
  - by: gm  # 64 + 1 - 15 hits, once
    post: "[action=Orc]move[/action] [action=Orc]move[/action] [action=Orc]move[/action]"
    dice: {d100: [64, 50]}
    expect: {Orc.hp: 49, Vik.reactions: 1, Orc.reactions: 0}
  - {by: gm, post: "[gm]damage Imp 1[/gm] [gm]skip[/gm] [gm]skip[/gm]", dice: {d100: [48]}, expect: {Vik.reactions: 3}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm]", dice: {d100: [49]}, expect: {Imp.death_failures: 1}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm]", dice: {d100: [2]}, expect: {Imp.dead: false}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm]", dice: {d100: [2]}, expect: {Imp.dead: true}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm] [gm]set Orc hp 0[/gm]", expect: {Orc.downed: true}}
  - {by: ana, post: "[action]execute Orc[/action]", expect: {Orc.dead: true}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Vik.reactions: 0}}
