# Rules that would never stop are refused with the reason, and change nothing.
ruleset:
  stats: {big: 2}
  pools: {hp: 1000, ticks: {}}
  tables: {again: {else: again(1)}}
  conditions:
    ping: {on_end: [{apply: pong}, {clear: pong}]}
    pong: {on_end: [{apply: ping}, {clear: ping}]}
    cursed: {}
  triggers:
    echo: {on: damaged, steps: [{damage: 1}, {damage: 1}]}
    curse: {on: post end, if: cursed, steps: [{damage: 1}]}
  actions:
    stumble: {steps: [{damage: 1}]}
    bounce: {steps: [{apply: ping}, {clear: ping}]}
    spin: {steps: [{repeat: 1000000000, steps: []}]}
    tick: {steps: [{repeat: 1000, steps: [{repeat: 1000, steps: [{add: {ticks: 1}}]}]}]}
    grow: {steps: [{repeat: 99, steps: [{set: {big: big * big}}]}]}
    ponder: {steps: [{say: "{again(1)}"}]}
    sleep: {steps: [{apply: cursed, for: 9999 weeks}]}
    conjure: {steps: [{add: {has: "'Wand'"}}]}
    dare: {steps: [{apply: cursed}]}
characters:
  Kai: {player: ana}
steps:
  - {by: ana, post: "[action]stumble[/action]", expect: {actions: [refused], Kai.hp: 1000, reply_has: [16 deep]}}
  - {by: ana, post: "[action]bounce[/action]", expect: {actions: [refused], reply_has: [16 deep]}}
  - {by: ana, post: "[action]spin[/action]", expect: {actions: [refused], reply_has: ["200,000"]}}
  - {by: ana, post: "[action]tick[/action]", expect: {actions: [refused], Kai.ticks: 0}}
  - {by: ana, post: "[action]grow[/action]", expect: {Kai.big: 2, reply_has: [too big]}}
  - {by: ana, post: "[action]ponder[/action]", expect: {reply_has: [nested too deeply]}}
  - {by: ana, post: "[action]sleep[/action]", expect: {Kai.cursed: false, reply_has: [ten years]}}
  - {by: ana, post: "[action]conjure[/action]", expect: {reply_has: [nothing called Wand]}}
  - by: ana
    post: "[action]dare[/action]"
    expect: {actions: [resolved], Kai.hp: 1000, reply_has: [could not work out curse]}
