# What comes with a turn or a round stands for as long as that turn or round does.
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
steps:
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Ash]}}

  # The latest post: the next turn is taken back with it, and begins again.
  - {by: ana, id: a1, post: "[action]hit Bram[/action]", expect: {Bram.starts: 1}}
  - {edit: a1, post: "[action]hit Cleo[/action]"}
  - by: gm
    post: "[gm]approve[/gm]"
    expect: {Bram.hp: 30, Cleo.hp: 25, Ash.posts: 1, Ash.ends: 1, Bram.starts: 1, up: [Bram]}

  # The next turn has been played, so its start stands.
  - {by: bo, post: "[action]pass[/action]"}
  - {edit: a1, post: "[action]hit Bram[/action]"}
  - by: gm
    post: "[gm]approve only[/gm]"
    expect: {Bram.hp: 25, Cleo.hp: 30, Ash.posts: 1, Ash.ends: 1, Bram.starts: 1, Bram.stance: low, up: [Cleo]}

  # So do the start of a round that has been played in, and the end of the turn before it.
  - {by: cy, id: c1, post: "[action]hit Ash[/action]"}
  - {by: ana, post: "[action]pass[/action]"}
  - {edit: c1, post: "[action]hit Bram[/action]"}
  - by: gm
    post: "[gm]approve only[/gm]"
    expect: {Ash.hp: 30, Bram.hp: 20, Ash.starts: 2, Ash.rounds: 2, Cleo.rounds: 2, Cleo.posts: 1, Cleo.ends: 1}

  # A queued turn stands with its start, though the post that brought it is amended.
  - {by: cy, id: c2, post: "[action]hit Ash[/action]", expect: {actions: [queued]}}
  - {by: bo, id: b2, post: "[action]hit Ash[/action]", expect: {Ash.hp: 20, up: [Ash]}}
  - {edit: b2, post: "[action]pass[/action]"}
  - by: gm
    post: "[gm]approve only[/gm]"
    expect: {Ash.hp: 25, Bram.ends: 2, Cleo.starts: 2, Cleo.ends: 2, Ash.starts: 3, Ash.rounds: 3, up: [Ash]}

  # An undo.
  - {by: ana, post: "[action]hit Cleo[/action]", expect: {reply_has: [Ruling 16]}}
  - {by: bo, id: b3, post: "[action]hit Cleo[/action]"}
  - by: gm
    post: "[gm]undo 16 only[/gm]"
    expect: {Cleo.hp: 25, Ash.ends: 2, Bram.starts: 3, up: [Ash]}

  # After the fight an amended post is a turn of its own, and its start is not counted twice.
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Bram.posts: 3, Cleo.starts: 3}}
  - {edit: b3, post: "[action]hit Ash[/action]"}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Cleo.hp: 30, Bram.posts: 3, Cleo.starts: 3}}
