# The guide's closing example: dice pools, stress and scars.
ruleset: ../../docs/rulesets/example.yaml
characters:
  Wren: {player: ana, finesse: 2, stress: 1, scars: [limping, haunted], has: [Lockpicks]}
steps:
  - {by: bo, post: "[sheet=Tock]force 4, finesse 2, charm 1[/sheet]", expect: {reply_has: [Share 6 dots]}}
  - {by: bo, post: "[sheet=Tock]force 3, finesse 2, charm 1, has Crowbar[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Tock.stress: 0}}
  - by: bo
    post: "[action]back me[/action] [action]back Wren[/action]"
    expect: {actions: [refused, resolved], Tock.stress: 1, Wren.backed: true}
  - by: ana
    post: "Wren kneels at the lock. [action]attempt finesse with Lockpicks[/action]"
    dice: {d6: [1, 5, 2, 4]}
    expect: {Wren.backed: false, Wren.stress: 1, reply_has: [messy]}
  - {wait: 1d, expect: {Wren.stress: 0, Tock.stress: 0, replies: 0}}
  - {by: ana, post: "[action]attempt charm[/action]", dice: {d6: [2]}, expect: {Wren.stress: 2, reply_has: [botch]}}
  - {by: bo, post: "[action]attempt force with Crowbar[/action]", dice: {d6: [6, 6, 1, 1]}, expect: {reply_has: [clean]}}
  - by: ana
    post: "[action]push[/action] [action]push[/action] [action]attempt charm[/action]"
    dice: {d6: [1, 2, 3, 5]}
    expect: {actions: [resolved, refused, resolved], Wren.stress: 0, Wren.caught: true, reply_has: [left marked]}
