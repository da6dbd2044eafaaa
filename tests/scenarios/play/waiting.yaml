# A fight that could play itself for ever stops, and says why.
ruleset:
  pools: {hp: 10}
  conditions:
    stunned: {skips_turns: yes}
    benched: {skips_turns: yes, quiet: yes}
    down: {when: hp <= 0, out: yes}
  actions:
    glare: {forms: [glare at TARGET], steps: [{say: "{target} shrugs"}]}
characters:
  Kai: {player: ana}
  Statue: {orders: glare at nearest}
  Idol: {orders: glare at nearest}
steps:
  # NPCs who can't hurt each other.
  - by: gm
    post: "[gm]start combat with Statue vs Idol[/gm]"
    expect: {reply_has: [Idol shrugs, Round 4, "Nobody has posted for 2 rounds"], reply_lacks: [Round 5]}
  - {by: ana, post: "[action]status[/action]", expect: {reply_lacks: [shrugs]}}
  - {by: gm, post: "[gm]resume[/gm]", expect: {reply_has: [Round 7], reply_lacks: [Round 8]}}
  # A player who is away. Coming back by the calendar sets nothing going, but an action does.
  - {by: gm, post: "[gm]end combat[/gm] [gm]order strict[/gm] [gm]start combat with Statue, Kai[/gm]", expect: {up: [Kai]}}
  - {by: ana, post: "[action]away for 3 days[/action]", expect: {up: [Statue], reply_has: [so the fight waits]}}
  - {wait: 30d, expect: {replies: 0}}
  - {by: ana, post: "[action]glare at Statue[/action]", expect: {up: [Kai], reply_has: [Statue shrugs, Round 5], reply_lacks: [waits]}}
  # Nobody has a turn for a long time, or at all.
  - by: gm
    post: "[gm]end combat[/gm] [gm]set Kai stunned for 500 rounds[/gm] [gm]set Idol benched yes[/gm] [gm]start combat with Kai, Idol[/gm]"
    expect: {up: [], reply_has: [Kai loses a turn, so the fight waits], reply_lacks: [Idol loses, Round 20]}
  - {by: ana, post: "[action]status[/action]", expect: {reply_lacks: [loses a turn]}}
  - {by: gm, post: "[gm]set Kai stunned yes[/gm]", expect: {up: [], reply_has: [Nobody can take a turn]}}
  - {by: gm, post: "[gm]set Kai stunned no[/gm]", expect: {up: [Kai]}}
