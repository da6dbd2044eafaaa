# Joining and leaving in mid-fight.
ruleset: spewal
settings: {turn_order: sides}
catalog:
  Wolf: {kind: npc, strength: 8, endurance: 2}
characters:
  Vik: {player: ana, strength: 20, endurance: 16}
  Sel: {player: bo, endurance: 16}
  Tom: {player: cy, endurance: 16}
  Golem: {endurance: 30}
steps:
  - {by: gm, post: "[gm]start combat with Vik, Sel vs Golem[/gm]", dice: {d100: [80, 20, 50]}, expect: {up: [Vik, Sel]}}
  - {by: ana, post: "[action]pass[/action]"}
  - {by: cy, post: "[action]attack Golem[/action]", expect: {actions: [held], reply_has: [Tom is not]}}
  - {by: gm, post: "[gm]reject join first[/gm]"}
  - {by: cy, post: "[action]join the fight[/action]", expect: {actions: [held], up: [Sel]}}
  - {by: gm, post: "[gm]approve[/gm]", dice: {d100: [10]}, expect: {up: [Sel, Tom]}}
  # A newcomer on the other side acts with that side.
  - {by: gm, post: "[gm]add a Wolf to the fight[/gm]", dice: {d100: [5]}, expect: {up: [Sel, Tom]}}
  - {by: bo, post: "[action]flee the battle[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Sel.in_combat: false, up: [Tom]}}
  - {by: gm, post: "[gm]remove Tom[/gm]", expect: {up: [Golem, Wolf]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {up: [Tom]}}
  - {by: gm, post: "[gm]skip[/gm] [gm]order strict[/gm]", expect: {up: [Golem]}}
  # A place that has already passed in this round waits for the next.
  - {by: gm, post: "[gm]add Wolf[/gm]", dice: {d100: [99]}, expect: {up: [Golem]}}
  - {by: gm, post: "[gm]skip[/gm] [gm]skip[/gm]", expect: {up: [Wolf 1], reply_has: [Round 2]}}
