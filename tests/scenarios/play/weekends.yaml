# Weekends in the game's zone, a change of the clocks, a pause, and a thread's own clock.
ruleset: ralfer
threads: [1, 2]
settings: {turn_hours: 48, skip_weekends: yes, time_zone: America/New_York}
characters:
  Mira: {player: ana}
  Bram: {player: bo}
  Ogre: {}
  Wolf: {}
steps:
  - {wait: 60d}  # Friday 6 March, 07:00 in New York, whose clocks go forward on the Sunday.
  - {by: gm, post: "[gm]start combat with Mira, Ogre[/gm]", expect: {reply_has: ["Mira, by Tue 10 Mar 07:00 EDT"]}}
  - by: gm
    thread: 2
    post: "[gm]deadline 12h[/gm] [gm]start combat with Bram, Wolf[/gm]"
    expect: {reply_has: ["Bram, by Fri 6 Mar 19:00 EST"]}
  - {wait: 2h}
  - {by: gm, post: "[gm]pause the game[/gm]", expect: {reply_has: [the game is paused]}}
  - {wait: 15d, expect: {replies: 0}}
  - {by: gm, thread: 2, post: "[gm]resume[/gm]", expect: {reply_has: ["Bram, by Mon 23 Mar 10:00 EDT"]}}  # On a Saturday.
  - {by: ana, post: "[action]status[/action]", expect: {reply_has: ["Mira, by Tue 24 Mar 22:00 EDT"]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {reply_has: [the game is paused]}}
  - {wait: 15d, expect: {replies: 0}}
