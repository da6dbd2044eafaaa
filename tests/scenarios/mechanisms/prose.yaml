# With `prose_counts`, a post of prose alone counts down lengths and pays upkeep.
ruleset:
  prose_counts: words >= 3
  pools: {hp: 10, chakra: {label: Chakra, max: 7}}
  conditions:
    veiled: {upkeep: {chakra: 5}}
    swift: {lasts: 2 posts}
  actions:
    veil: {steps: [{apply: veiled}]}
    dash: {steps: [{cooldown: 2 posts}, {apply: swift}]}
threads: [1, {id: 2, ooc: true}]
characters:
  Mira: {player: ana}
steps:
  - {by: ana, post: "Off she goes. [action]dash[/action]"}
  - {by: ana, post: A double post is the same post., expect: {replies: 0}}
  - {by: gm, post: The road winds on.}
  - {by: ana, post: Too short., expect: {replies: 0}}
  - {by: ana, thread: 2, post: Out of character talk., expect: {replies: 0}}
  - {by: ana, id: first, post: Mira runs and runs., expect: {replies: 0, Mira.swift: true}}
  - {by: gm, post: The road winds on.}
  - {edit: first, post: Mira runs and runs and runs., expect: {replies: 0, Mira.swift: true}}
  # A refused action does not keep its post from counting.
  - by: ana
    post: "She tries again. [action]dash[/action]"
    expect: {actions: [refused], reply_has: [for 1 more post, no longer swift]}
  - {by: gm, post: The road winds on.}
  - {by: ana, post: "[action]dash[/action] [action]veil[/action]", expect: {actions: [resolved, resolved]}}
  - {by: gm, post: The road winds on.}
  - {by: ana, post: Mira creeps along., expect: {Mira.chakra: 2, reply_has: "Upkeep for veiled: 5 Chakra"}}
  - {by: ana, post: "And then waits. [action]pass[/action]", expect: {Mira.chakra: 2, Mira.swift: true}}
  - {by: gm, post: "[gm]start combat[/gm]"}
  - {by: ana, post: Talk is no turn., expect: {replies: 0, Mira.veiled: true, up: [Mira]}}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - {by: ana, post: Mira creeps along., expect: {Mira.veiled: false, Mira.swift: false, replies: 1}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {Mira.veiled: true, Mira.swift: true}}
