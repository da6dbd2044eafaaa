# approve and reject as GMs type them, alone and among other commands.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo, level: 6}
  Ogre: {level: 3}
steps:
  - {by: gm, post: "[gm]approve[/gm]", expect: {actions: [refused], reply_has: [empty]}}
  - {by: ana, post: "[action]juggle knives[/action]", expect: {queue: 1, reply_has: [approve 1]}}
  - {by: bo, post: "[action]sing a dirge[/action]", expect: {queue: 2, reply_has: [approve 2]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {actions: [refused], queue: 2, reply_has: [Item 1, Item 2]}}
  - {by: gm, post: "[gm]approve 9[/gm]", expect: {actions: [refused], queue: 2}}
  - {by: gm, post: "[gm]approve 1 as nonsense[/gm]", expect: {actions: [refused], queue: 2}}
  - {by: gm, post: "[gm]aprove 1[/gm]", expect: {actions: [unclear], queue: 2, reply_has: [approve]}}
  - {by: gm, post: "[gm]reject 1, 2[/gm]", expect: {actions: [unclear], queue: 2}}
  - by: gm
    post: "[gm]damage Ogre 1[/gm] [gm]approve the first[/gm]"
    expect: {actions: [unclear, unclear], Ogre.hp: 300}
  - by: gm
    id: g1
    post: "[gm]approve 1[/gm] [gm]damage Orge 1[/gm]"
    expect: {actions: [unclear, unclear], queue: 2}
  - edit: g1
    post: "[gm]Approves #1.[/gm] [gm]damage Ogre 1[/gm] [gm]REJECT 2: Not in the Abbey![/gm]"
    expect: {actions: [resolved, resolved, resolved], Ogre.hp: 299, queue: 0, replies: 1,
             reply_has: [Not in the Abbey]}
  - {by: gm, post: "[gm]approve 2[/gm]", expect: {actions: [refused], reply_has: [already been rejected]}}
  - {by: ana, post: "[action]attack Bram[/action]"}
  - {by: bo, post: "[action]attack Mira[/action]", expect: {queue: 2}}
  - by: gm
    post: "[gm]approve all[/gm]"
    dice: {d100: [50, 50], 1-6: [1, 2]}
    expect: {Bram.hp: 599, Mira.hp: 598, queue: 0, replies: 1}
  - {by: cy, post: "[sheet=Nyx]str 12[/sheet]", expect: {actions: [held]}}
  - by: gm  # Nyx exists only once the first command has run
    post: "[gm]approve[/gm] [gm]set Nyx hp 5[/gm]"
    expect: {actions: [resolved, resolved], Nyx.hp: 5}
