# Each action that a group queues takes one line.
ruleset: ralfer
settings: {turn_order: strict}
characters:
  Mira: {player: ana, dex: 40}
  Goblin 1: {}
  Goblin 2: {}
  Goblin 3: {}
steps:
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Mira]}}
  - by: gm
    post: "[action=Goblins]attack nearest[/action] [action=Goblins]pass[/action]"
    expect:
      actions: [queued, queued]
      reply_has: ["Goblin 1, Goblin 2 and Goblin 3: [/b]Attack nearest", "Goblin 1, Goblin 2 and Goblin 3: [/b]Pass"]
      reply_lacks: ["[b]Goblin 2", "[b]Goblin 3"]

  # Those whose turn comes within the same reply are left off the line.
  - by: gm
    post: "[action=Goblin 2, Goblin 3]pass[/action] [action=Goblin 1]pass[/action] [gm]skip Mira[/gm]"
    expect: {up: [Mira], reply_lacks: [queued]}
