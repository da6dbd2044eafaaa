# A bound that is a formula holds for steps and sheet posts, and takes nothing away when it moves.
ruleset:
  stats:
    level: 1
    skills: {each_of: [brawl, sneak], max: level + 1}
    pp(move): {default: move.uses, max: move.uses}
  pools:
    hp: {max: 10, min: -2 * level}
  kinds: {move: {uses: 0}}
  catalog: {Jab: {kind: move, uses: 3, about: A quick blow.}}
  actions:
    train: {forms: train SKILLS AMOUNT, steps: [{add: {skills: amount}}]}
    slack: {steps: [{take: {brawl: 1}}]}
    refill: {forms: refill MOVE, steps: [{take: {pp(move): 1}}, {add: {pp(move): 5}}, {say: "{pp(move)} left"}]}
characters:
  Mira: {player: ana, level: 4, has: [Jab]}
  Ogre: {brawl: 9}
steps:
  - {by: ana, post: "Action: train brawl 9", expect: {Mira.brawl: 5, Mira.sneak: 0, Ogre.brawl: 9}}
  - {by: gm, post: "[gm]set Mira level 1[/gm] [gm]damage Ogre 50[/gm]", expect: {Mira.brawl: 5, Ogre.hp: -2}}
  - {by: ana, post: "Action: train brawl 1", expect: {Mira.brawl: 5}}
  - {by: ana, post: "Action: slack", expect: {Mira.brawl: 4}}
  - {by: ana, post: "Action: refill Jab", expect: {reply_has: 3 left}}
  - by: ana
    post: "Action: help jab"
    expect: {actions: [resolved], reply_has: "A quick blow. Write: refill MOVE."}
  - {by: bo, post: "[sheet=Nyx]sneak 3[/sheet]", expect: {actions: [refused], reply_has: "can't be over 2"}}
  - {by: bo, post: "[sheet=Nyx]sneak 3, level 2[/sheet]", expect: {actions: [held]}}
