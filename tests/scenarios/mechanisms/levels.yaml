# A trigger that would take a sheet past the end of a table is passed over, and the post still counts.
ruleset:
  stats: {level: 1}
  tables: {health: {1: 10, 2: 20}}
  pools: {hp: health(level)}
  triggers:
    growth: {on: post end, steps: [{add: {level: 1}}]}
settings: {double_post_hours: 0}
characters:
  Kai: {player: ana}
steps:
  - {by: ana, post: "[action]pass[/action]", expect: {Kai.hp_max: 20}}
  - {by: ana, post: "[action]pass[/action]", expect: {actions: [resolved], Kai.level: 2, reply_has: [health has no row]}}
