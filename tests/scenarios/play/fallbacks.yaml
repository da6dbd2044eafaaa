# Standing orders, fallbacks, and a queued action whose target has fallen.
ruleset: might-mind-magic
settings: {turn_order: strict}
catalog:
  Blade: {kind: weapon, value: 2}
  Club: {kind: weapon, value: 1}
characters:
  Tor: {player: ana, might: 5, hp_max: 40}
  Ash: {player: bo, might: 1, hp_max: 40, has: [Blade, Club]}
  Red Goblin: {hp_max: 5}
  Blue Goblin: {hp_max: 5}
  Chief: {hp_max: 50}
steps:
  - {by: ana, post: "[action]orders dance wildly[/action]", expect: {actions: [unclear]}}
  - {by: ana, post: "[action]orders status[/action]", expect: {actions: [unclear]}}
  - {by: ana, post: "[action]Orders: attack Red, then move[/action]", expect: {Tor.orders: attack Red; move}}
  - {by: gm, post: "[gm]start combat[/gm] [gm]orders NPCs pass[/gm]"}
  - {by: bo, post: "[action]attack Red else Blue with Blade[/action]", expect: {actions: [queued]}}
  - by: ana
    post: "[action]Tor attacks the Red Goblin[/action]"
    expect: {Blue Goblin.hp: 3, reply_has: [Attack Blue Goblin with Blade (the fallback)], up: [Tor]}
  - {by: bo, post: "[action]attack Blue with Blade[/action]", expect: {actions: [queued]}}
  - by: ana
    post: "[action]attack Red, otherwise Blue, or else nearest[/action]"
    expect: {Blue Goblin.hp: 0, up: [Ash], reply_has: [Blue Goblin has fallen]}
  - {by: bo, post: "[action]attack Red with Blade else Blue[/action]", expect: {actions: [refused], up: [Ash]}}
  - {by: bo, post: "[action]attack Red with Blade else attack Chief with Blade[/action]", expect: {Chief.hp: 48}}
  - {by: ana, post: "[action]away for 2 days[/action]", expect: {up: [Ash], reply_has: [Red Goblin has fallen, Move]}}
  - {by: ana, post: "[action]cancel my orders[/action] [action]back[/action]", expect: {reply_has: [no standing orders]}}
  - {by: ana, post: "[action]pass the torch to Ash[/action]", expect: {actions: [queued]}}
  - {by: gm, post: "[gm]damage Tor 40[/gm] [gm]skip[/gm]", expect: {up: [Ash], reply_has: [queued action is dropped]}}
