# All that keeps a game moving, under Might, Mind and Magic.
ruleset: might-mind-magic
threads: [road, town, yard]
settings: {turn_hours: 48, skip_weekends: yes, turn_order: sides}
catalog:
  Rat: {kind: npc, hp_max: 2, reward: [Blast]}
  Chief: {kind: npc, hp_max: 777, might: 1, hidden: yes}
  Blast: {kind: spell, area: yes, value: 2}
  Study: {kind: activity, lasts: 3 weeks, words: 3, reward: [{add: {mind: 1}}]}
characters:
  Ann: {player: ana, might: 9, magic: 9, hp_max: 90, has: [Blast]}
  Tam: {player: ana, might: 9, hp_max: 90}
  Bo: {player: bo, might: 9, hp_max: 90}
steps:
  - {by: ana, thread: town, post: "Tam hits the books. [action=Tam]begin Study[/action]", expect: {reply_has: [Mon 26 Jan]}}
  # Turn orders, a group, and a fallback.
  - by: gm
    post: "[gm]add 3 Rats and a Chief[/gm] [gm]start combat[/gm]"
    expect: {up: [Ann, Bo], reply_has: ["by Wed 7 Jan 12:00", "Chief: unhurt"], reply_lacks: ["777"]}
  - {by: gm, post: "[gm]order strict[/gm]", expect: {up: [Ann]}}
  - {by: bo, post: "[action]attack Rat 1 else Rat 2[/action]", expect: {actions: [queued]}}
  - by: ana
    post: "[action]attack Rat 1[/action]"
    expect: {Rat 1.standing: false, Rat 2.standing: false, up: [Rat 3]}
  - {by: gm, post: "[gm]order blocks[/gm]", expect: {up: [Rat 3, Chief]}}
  - by: gm
    post: "[action=NPCs]pass[/action] [gm]orders NPCs pass[/gm]"
    expect: {up: [Ann, Bo], reply_has: [Round 2]}
  # An area attack, and secrets.
  - by: ana
    post: "[action]cast Blast at all enemies[/action] [action]status Chief[/action]"
    expect: {Rat 3.standing: false, reply_has: ["Chief: wounded"], reply_lacks: ["777"]}
  - {by: gm, post: "[gm]secret roll d1000 for Bo[/gm]", dice: {d1000: [800]}, expect: {reply_lacks: ["800"]}}
  # One reminder, a pause that takes the deadline over a weekend, and then standing orders.
  - {by: bo, post: "[action]orders attack nearest[/action]"}
  - {wait: 36h, expect: {replies: 1, reply_has: [running out for Bo]}}
  - {by: gm, post: "[gm]pause[/gm]"}
  - {wait: 2d 18h, expect: {replies: 0}}
  - {by: gm, post: "[gm]resume[/gm]", expect: {reply_has: ["Bo, by Mon 12 Jan 06:00"]}}
  - wait: 2d 12h
    expect: {replies: 1, reply_has: [followed standing orders, Round 3], up: [Ann, Bo]}
  # One fight at a time, leaving and joining, and going away.
  - {by: ana, thread: town, post: "[action=Ann]begin Study[/action]", expect: {actions: [refused]}}
  - {by: bo, post: "[action]leave the fight[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm] [gm]order free[/gm]", expect: {up: [Ann]}}
  - {by: gm, post: "[gm]add Bo[/gm]", expect: {up: [Ann], Bo.in_combat: true}}
  - by: ana
    post: "[action]away until Friday[/action]"
    expect: {up: [Bo], reply_has: ["Ann is away, and passes"]}
  - by: gm
    post: "[gm]end combat[/gm]"
    expect: {Bo.has: [Blast, Blast, Blast], reply_has: [lasted 4 rounds, "Fallen: Rat 1, Rat 2 and Rat 3."]}
  # Sparring, and the end of the downtime.
  - {by: gm, thread: yard, post: "[gm]sparring on[/gm] [gm]damage Bo 999[/gm]", expect: {Bo.standing: false}}
  - {thread: road, expect: {Bo.standing: true}}
  - {wait: 15d, expect: {replies: 1, Tam.mind: 1, queue: 0}}
