# A fallback also serves where the rules refuse the first choice, which then costs nothing.
ruleset: ralfer
catalog:
  Nap: {kind: activity, lasts: 1 day, while: str > 15}
characters:
  Mira: {player: ana, level: 6, mp: 1, has: [Cinder Wisp]}
  Shaman: {level: 6, mp: 0, hidden: yes, has: [Cinder Wisp]}
steps:
  - {by: gm, post: "[action=Shaman]begin Nap[/action]", expect: {actions: [refused], reply_lacks: ["15"]}}
  - by: gm
    post: "[gm]start combat[/gm] [gm]orders Shaman cast Wisp at nearest else attack nearest[/gm]"
    dice: {d100: [50], 1-6: [4]}
    expect: {Mira.hp: 596, reply_has: [Attack Mira (the fallback)], reply_lacks: [MP]}
  - by: ana
    post: "[action]rest else cast Wisp at Shaman[/action]"
    expect: {actions: [refused], up: [Mira], reply_has: ["1. Rest: "]}
  - {by: gm, post: "[gm]orders Shaman none[/gm]"}
  - by: ana
    post: "[action]cast Wisp at Shaman else attack Shaman[/action]"
    dice: {d100: [50], 1-6: [5]}
    expect: {Shaman.hp: 595, Mira.mp: 1, reply_has: [1 of 2 Actions, It costs 5 MP; Mira has 1]}
