opening:
  by: Marlow
  post: >-
    The last ferry has gone, and what you took for a mudbank stands up. One sweep of a mooring post
    lays [b]Pip[/b] out cold among the eel traps. The [b]Bog Troll[/b] turns to see who is next.

examples:
  - label: Attack the troll
    shows: Dice, working and new HP
    by: Juniper
    post: |
      Isolde steps over Pip and goes for the knees.
      [action]attack Bog Troll with Boathook[/action]
  - label: Let Pip rest
    shows: A day's timer, cut to 20 seconds
    by: Sorrel
    post: |
      Pip lies very still, and dreams of dry socks.
      [action]rest[/action]
  - label: Try too much
    shows: A spell, then an action too many
    by: Teasel
    post: |
      Corvin coaxes a green flame out of the reeds, and throws a punch after it.
      [action]cast Marshfire at the troll[/action]
      [action]attack troll[/action]
  - label: Strike back
    shows: The GM acts for the troll
    by: Marlow
    post: |
      The mooring post comes round like a gate in a gale.
      [action=Bog Troll]attack Isolde[/action]
  - label: Invent something
    shows: It waits in the GM's queue
    by: Juniper
    post: |
      Isolde eyes the ferry rope, and has a terrible idea.
      [action]swing across on the rope and kick the lantern into its face[/action]
  - label: Approve it
    shows: The GM answers in the thread
    by: Marlow
    post: |
      Oh, go on, then.
      [gm]approve all[/gm]
  - label: Make a typo
    shows: Nothing is rolled until you edit it
    by: Teasel
    post: |
      Corvin's hands are shaking.
      [action]cast Marshfyre at Bog Troll[/action]
  - label: Undo
    shows: The GM takes back the last ruling
    by: Marlow
    post: |
      Wait, I misread that.
      [gm]undo[/gm]
