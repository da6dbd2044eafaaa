# Costs, word counts, approval, interruptions, rewards and notices.
ruleset: kowsauni
catalog:
  Sword Drills: {kind: activity, lasts: 3 days, cost: {gold: 40}, words: 8, reward: [{add: {might: 1}}]}
  Brewing: {kind: activity, lasts: 3 days, approval: yes, stopped_by: [damage], reward: [{add: {has: "'Nettle Draught'"}}]}
  Convalescence: {kind: activity, lasts: 1 week, while: defeated, restarted_by: [post], reward: [{set: {hp: hp_max}}]}
characters:
  Rook: {player: ana, health: 5, gold: 100}
  Ivy: {player: bo, health: 3}
steps:
  - {by: ana, post: "[action]help downtime[/action]", expect: {reply_has: ["3 days, 40 gold and a post of 8 words"]}}
  - {by: ana, post: "[action]begin sword drils[/action]", expect: {actions: [unclear], reply_has: [Sword Drills]}}
  - {by: ana, post: "He trains. [action]begin drills[/action]", expect: {actions: [refused], Rook.gold: 100, reply_has: [this has 2]}}
  - {by: bo, post: &drills "From dawn to dusk the yard rings with steel. [action]Sword Drills[/action]", expect: {actions: [refused]}}
  - {by: ana, post: *drills, expect: {Rook.gold: 60, reply_has: [Thu 8 Jan 12:00]}}
  - {by: ana, post: "[action]start brewing[/action]", expect: {actions: [refused], reply_has: [busy with Sword Drills]}}
  - {by: bo, post: "[action]start brewing[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]"}
  - {wait: 1d 6h}
  - {by: ana, post: "He rests his arm. [action]status[/action]", expect: {reply_has: [Sword Drills in 1 day 18 hours]}}
  - {wait: 1d 18h, expect: {replies: 1, Rook.might: 1, Ivy.has: [Nettle Draught], reply_has: [Might is now 1, "Gained: Nettle Draught"]}}
  - {by: ana, post: *drills, expect: {Rook.gold: 20}}
  - {by: gm, post: "[gm]start combat with Rook[/gm] [gm]end combat[/gm]", expect: {reply_has: [breaks off Sword Drills]}}
  - {by: gm, post: "[gm]undo[/gm]"}
  - {by: ana, post: "[action]abandon[/action]", expect: {Rook.gold: 20, reply_has: [breaks off Sword Drills]}}
  - {by: bo, post: "[action]begin Convalescence[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]damage Ivy 99[/gm]"}
  - {by: bo, post: "[action]begin Convalescence[/action]", expect: {actions: [resolved]}}
  - {wait: 6d, expect: {replies: 0}}
  - {by: bo, post: Ivy stirs., expect: {reply_has: [Wed 21 Jan]}}
  - {wait: 1w, expect: {Ivy.hp: 30, Rook.might: 1}}
