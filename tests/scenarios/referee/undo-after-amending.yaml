# The start of a turn that outlasted an amendment is undone with the ruling that began it.
ruleset:
  stats: {speed: 1, starts: 0, posts: 0, ends: 0, rounds: 0, stance: {one_of: [high, low], default: high}}
  pools: {hp: 30}
  turns: {rank: speed}
  triggers:
    start: {on: turn start, steps: [{add: {starts: 1}}, {set: {stance: "'low'"}}]}
    post: {on: post start, steps: [{add: {posts: 1}}]}
    end: {on: turn end, steps: [{add: {ends: 1}}]}
    round: {on: round start, steps: [{add: {rounds: 1}}]}
  actions:
    hit: {forms: hit TARGET, steps: [{damage: 5, to: target}]}
characters:
  Ash: {player: ana, speed: 3}
  Bram: {player: bo, speed: 2}
  Cleo: {player: cy, speed: 1}
  Dara: {player: di, speed: 0}
steps:
  - {by: gm, post: "[gm]start combat[/gm]"}
  - {by: bo, id: b1, post: "[action]hit Ash[/action]", expect: {actions: [queued]}}
  - {by: ana, post: "[action]hit Cleo[/action]", expect: {reply_has: [Ruling 3], up: [Cleo]}}
  - {by: cy, post: "[action]pass[/action]"}
  - {by: di, post: "[action]pass[/action]"}
  - {edit: b1, post: "[action]hit Cleo[/action]"}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Cleo.starts: 1, Bram.ends: 1, Cleo.hp: 20}}
  - by: gm
    post: "[gm]undo 3 all[/gm]"
    expect: {Cleo.starts: 0, Bram.starts: 0, Bram.ends: 0, Ash.starts: 1, Cleo.hp: 30, up: [Ash]}

  # It stands again if its turn does.
  - {by: bo, id: b2, post: "[action]hit Ash[/action]", expect: {actions: [queued]}}
  - {by: ana, post: "[action]hit Cleo[/action]", expect: {reply_has: [Ruling 14], up: [Cleo]}}
  - {by: cy, post: "[action]pass[/action]"}
  - {edit: b2, post: "[action]hit Cleo[/action]"}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Cleo.starts: 1, Cleo.hp: 20}}
  - {by: gm, post: "[gm]undo 14 only[/gm]", expect: {Cleo.starts: 1, Cleo.hp: 25}}
