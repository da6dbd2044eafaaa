# A ruleset's own `help` leaves `help VERB` working, and its forms may hold signs.
ruleset:
  extends: ralfer
  actions:
    help: {forms: [help TARGET], steps: [{say: Lends a hand}]}
    combine:
      forms: [combine STAT + SAVE (MODIFIER)]
      takes: {stat: attributes, save: saves}
      steps: [{say: Combines them}]
characters:
  Mira: {player: ana, level: 46}
  Castor: {player: bo}
steps:
  - {by: ana, post: "Action: help Castor", expect: {actions: [resolved], reply_has: Lends a hand}}
  - {by: ana, post: "Action: help cast", expect: {reply_has: SPELL, reply_lacks: Lends a hand}}
  - {by: ana, post: "Action: help Castr", expect: {actions: [unclear]}}
  - {by: ana, post: "Action: combine dex+will", expect: {actions: [resolved]}}
  - {by: ana, post: "Action: combine dex + will −1", expect: {actions: [resolved], reply_has: will -1}}
  - {by: ana, post: "Action: combine dex + will +2", expect: {actions: [resolved], reply_has: will +2}}
  - {by: ana, post: "Action: check dex vs -2", expect: {actions: [unclear], reply_has: "can't have a sign"}}
