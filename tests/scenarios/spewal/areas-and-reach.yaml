# An area spell against a dodge, a counter-attack out of reach, a reaction taken back, perks, and overwatch.
ruleset: spewal
settings: {double_post_hours: 0}
house_rules: {melee_reach: 2}
catalog:
  Nova: {kind: spell, sp: 1, strength: 5, damage: 32, range: 10, area: yes}
  Gun: {kind: weapon, strength: 5, damage: 8, range: 20}
  Axe: {kind: weapon, strength: 5, damage: 8}
  Feint: {kind: skill, perk_cost: 1}
characters:
  Vik: {player: ana, endurance: 10, wisdom: 16, has: [Nova, Gun]}
  Orc: {endurance: 10, has: [Axe]}
  Imp: {endurance: 10, death_failures: 2}
steps:
  - {by: gm, post: "[action=Imp]ready dodge[/action] [gm]distance Vik Orc 11[/gm]", expect: {Imp.death_failures: 0}}
  - {by: ana, post: "[action]cast Nova at Imp and Orc[/action]", expect: {actions: [refused], Vik.sp: 2}}
  - {by: ana, post: "[action]move closer[/action] [action]move toward Orc[/action]", expect: {actions: [refused, resolved]}}
  - by: ana  # the imp is hit and dodges; the orc is hit, for a sixteenth
    post: "[action]cast Nova at Imp and Orc[/action]"
    dice: {d100: [50, 10, 10, 50, 24]}
    expect: {Imp.hp: 50, Orc.hp: 48, Vik.sp: 1, reply_has: [1/16 of that]}
  - {by: gm, post: "[action=Orc]ready counter-attack[/action]"}
  - by: ana  # the axe can't reach 6, so the orc keeps its point
    post: "[action]shoot Orc[/action]"
    dice: {d100: [50, 15]}
    expect: {Orc.hp: 40, Orc.reactions: 1, Vik.hp: 50, reply_has: ["Distance 6, range 20", Close range]}
  - {by: gm, post: "[action=Orc]ready nothing[/action] [gm]set Imp hp 0[/gm]", expect: {Orc.readied: []}}
  - {by: ana, post: "[action]move away[/action]", expect: {reply_has: [Vik and Orc are 11 apart]}}
  - {by: ana, post: "[sheet]has Feint[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet]level 2, has Feint[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Vik.perk_points: 0, Vik.stat_points: 2}}
  - {by: ana, post: "[action]ready overwatch[/action]"}
  - by: gm  # outside a fight too: 65 - 15 hits
    post: "[action=Orc]move[/action]"
    dice: {d100: [65, 50]}
    expect: {Orc.hp: 32, Vik.reactions: 0}
