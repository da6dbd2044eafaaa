# Asides, a pool that fills, stats that are shown, and formulas that fail late.
ruleset:
  stats: {level: 1, might: 1, fury: {default: 2, shown: yes}}
  pools: {harm: {max: 4, fills: yes}, grit: grits(level)}
  tables: {grits: {1: 10}}
  budget: {actions: 1}
  conditions:
    weak: {when: 4 / might > 9}
    braced: {lasts: until next post}
  timers:
    growing: {lasts: 1 day, steps: [{add: {level: 1}}]}
  actions:
    brace: {cost: {actions: 1}, steps: [{apply: braced}]}
    flinch: {aside: yes, type: free, steps: [{say: Ouch}]}
    wilt: {steps: [{set: {might: 0}}, {damage: 1}]}
    grow: {steps: [{start: growing}]}
characters:
  Kai: {player: ana}
  Wight: {hidden: yes}
steps:
  - {by: ana, post: "[action]status all[/action]", expect: {reply_has: [Fury 2, "Wight: unhurt"]}}
  - {by: gm, post: "[gm]damage Wight 3[/gm]", expect: {reply_has: ["Wight: near death"]}}
  - {by: gm, post: "[gm]heal Wight fully[/gm]", expect: {Wight.harm: 0}}
  - {by: ana, post: "[action]grow[/action]"}
  - {wait: 1d, expect: {Kai.level: 1, reply_has: [did nothing]}}
  - {by: ana, post: "[action]brace[/action]"}
  - {by: gm, post: "[gm]start combat[/gm] [gm]order strict[/gm]"}
  - {by: ana, post: "[action]flinch[/action]", expect: {Kai.braced: true, up: [Kai]}}
  - {by: ana, post: "[action]wilt[/action]", expect: {actions: [resolved], Kai.harm: 1, up: [Wight]}}
  - {by: ana, post: "[action]flinch else brace[/action]", expect: {actions: [queued]}}
