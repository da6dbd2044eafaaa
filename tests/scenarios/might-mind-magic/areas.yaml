# An area is evaded only by those whom it threatens, and Mobility serves for a leap.
ruleset: might-mind-magic
settings: {double_post_hours: 0}
catalog:
  Rally: {kind: spell, area: yes, effect: [{heal: 5, to: target}]}
characters:
  Wen: {player: bo, might: 1, magic: 3, hp_max: 30, has: [Rally, Thunderhead]}
  Tor: {player: ana, might: 4, hp_max: 40, hp: 20}
  Imp: {might: 3, hp_max: 40, has: [Woodsman's Billhook]}
steps:
  - {by: bo, post: "[action]cast Rally on Tor[/action]", expect: {Tor.hp: 25}}
  - by: bo
    post: "[action]cast Thunderhead at Imp[/action]"
    expect: {Imp.hp: 34, reply_has: ["Mobility 27 (evades at 30)", "Spell 36 (Magic 3, value 12), less Resistance 30"]}
  - {by: ana, post: "[action]check mobility vs 40[/action]", expect: {outcomes: [success]}}
  - {by: bo, post: "[action]check mobility vs 11[/action]", expect: {outcomes: [failure]}}
