# A group that is too large to name whole can still be named in part.
ruleset: ralfer
catalog:
  Rat: {kind: npc}
steps:
  - {by: gm, post: "[gm]add 50 Rats[/gm] [gm]add 50 Rats[/gm] [gm]add 5 Rats[/gm]"}
  - by: gm
    post: "[gm]damage Rats 1[/gm]"
    expect: {actions: [unclear], reply_has: [100 characters at most], Rat 1.hp: 100}
  - by: gm
    post: "[gm]damage Rats 1-9 1[/gm]"
    expect: {actions: [resolved], Rat 9.hp: 99, Rat 10.hp: 100}
