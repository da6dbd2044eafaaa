# A new character and a level-up.
ruleset: ralfer
steps:
  - {by: ana, post: "[sheet=Nyx]Strength 14, con 12, hp 900[/sheet]", expect: {actions: [refused]}}
  - by: ana
    post: "[sheet=Nyx]level 5, Strength 14, con 12, martial arts 10, has Militia Pike[/sheet]"
    expect: {actions: [held]}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Nyx.hp: 505, Nyx.ap: 60, Nyx.mp: 50, Nyx.actions: 1}}
  - {by: ana, post: "[sheet=Nyx]level 4[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Nyx]level 6, con +2[/sheet]", expect: {actions: [held], Nyx.level: 5}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Nyx.hp_max: 612, Nyx.ap_max: 72, Nyx.actions: 2}}
