# A ruleset's own `help` leaves `help VERB` working, and a plus needs no spaces around it.
ruleset:
  extends: ralfer
  actions:
    help: {forms: [help TARGET], steps: [{say: Lends a hand}]}
    combine:
      forms: [combine STAT + SAVE]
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
