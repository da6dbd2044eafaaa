# What lasts for a thread ends when its character moves on.
ruleset:
  pools: {hp: 10}
  conditions:
    blessed: {lasts: this thread, on_end: [{damage: 1}]}
    benched: {lasts: the rest of the scene, out: yes}
  actions:
    pray: {steps: [{apply: blessed}]}
    faint: {steps: [{apply: benched}]}
threads: [1, 2]
characters:
  Mira: {player: ana}
steps:
  - {by: ana, post: "Action: pray", expect: {reply_has: blessed for the rest of the thread}}
  - {by: gm, post: "[gm]start combat[/gm] [gm]end combat[/gm]"}
  - {wait: 5w}
  - {by: ana, post: "Action: faint", expect: {Mira.blessed: true}}
  - {by: ana, post: "Action: pray", expect: {actions: [refused]}}
  - {by: ana, thread: 2, post: "Action: status", expect: {Mira.benched: true}}
  - by: ana
    thread: 2
    post: "Action: pray"
    expect: {actions: [resolved], Mira.benched: false, Mira.blessed: true, Mira.hp: 9}
  - {by: gm, thread: 1, post: "[gm]remove Mira[/gm]", expect: {Mira.blessed: true}}
  - {by: gm, thread: 2, post: "[gm]remove Mira[/gm]", expect: {Mira.blessed: false, Mira.hp: 8}}
  - {by: gm, thread: 2, post: "[gm]add Mira[/gm] [gm]set Mira blessed for this thread[/gm]", expect: {Mira.blessed: true}}
  - {by: gm, thread: 1, post: "[gm]start combat with Mira[/gm]", expect: {Mira.blessed: false}}
