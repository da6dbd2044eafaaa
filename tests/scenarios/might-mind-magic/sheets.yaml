# Mind caps skill ranks, and the GM enters the pools.
ruleset: might-mind-magic
steps:
  - {by: ana, post: "[sheet=Tor]might 4, wearing Woodsman's Billhook[/sheet]", expect: {reply_has: [not something worn]}}
  - {by: ana, post: "[sheet=Tor]might 4, mind 1, has Lockpicking, Lockpicking[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Tor]might 4, mind 1, has Lockpicking, wielding Woodsman's Billhook[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]set Tor hp_max 40[/gm] [gm]approve[/gm]", expect: {Tor.hp: 40, Tor.attack: 16}}
  - {by: ana, post: "[sheet=Tor]mind 2, has Lockpicking[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Tor.awareness: 20}}
  - {by: ana, post: "[action]use Lockpicking vs 2[/action]", expect: {outcomes: [success]}}
  - {by: gm, post: "[gm]set Tor mind 1[/gm]"}
  - {by: ana, post: "[action]use Lockpicking vs 2[/action]", expect: {outcomes: [failure]}}
