# The settings that the referee applies before the rules see a post.
ruleset: ralfer
settings: {roll_tags: no, posts_per_minute: 2}
characters:
  Mira: {player: ana}
  Bram: {player: bo}
steps:
  - {by: ana, post: "[roll]1d6[/roll] [dice]1d6[/dice]", expect: {actions: [], replies: 0}}
  - {by: ana, post: "[action]status[/action]", expect: {actions: [resolved]}}
  - {by: ana, post: "[action]status[/action]", expect: {actions: [resolved]}}
  - {by: ana, post: "[action]status[/action]", expect: {actions: [refused], reply_has: [2 posts]}}
  - {by: bo, post: "[action]status[/action]", expect: {actions: [resolved]}}
  - {wait: 1m}
  - {by: ana, post: "[action]status[/action]", expect: {actions: [resolved]}}
