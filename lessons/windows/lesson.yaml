format: 1
title: Four kinds of window
summary: Tumbling, hopping, sliding and session windows count the same clicks, and give four different answers.
topology: FourWindows.java
params: {size: 10m, gap: 5m, grace: 10m, only: ALL}
topics:
  clicks: {}
view: time
panels: [{store: tumbling}]
variants:
  - {name: Tumbling only, params: {only: TUMBLING}}
  - {name: Hopping only, params: {only: HOPPING}}
  - {name: Sliding only, params: {only: SLIDING}}
  - {name: Session only, params: {only: SESSION}}
intro: >-
  A windowed count is a table with a row for each key *and window*. Ann's clicks are counted in four kinds of window,
  which we meet one at a time.
steps:
  - send: {topic: clicks, key: ann, value: /home, at: 10:02}
    say: >-
      **Tumbling** windows cut time into equal slots that do not overlap, here of 10 minutes. The first click does not
      place them: this one runs from 10:00 to 10:10.
    light: [{topic: clicks, note: "at 10:02"}, {store: tumbling}, {code: '"tumbling"'}]
    expect-rows:
      tumbling: [{key: ann@10:00–10:10, value: 1}]
      hopping: [{key: ann@09:55–10:05, value: 1}, {key: ann@10:00–10:10, value: 1}]
      sliding: [{key: ann@09:52–10:02, value: 1}]
      session: [{key: ann@10:02, value: 1}]
  - send: {topic: clicks, key: ann, value: /tea, at: 10:10}
    ask:
      question: Ann clicks at exactly 10:10. Which tumbling window counts it?
      choices:
        - {text: 10:00 to 10:10, why: "A tumbling window holds its start, but not its end."}
        - {text: Both, why: Tumbling windows never share a record.}
        - {text: 10:10 to 10:20, why: "The start is inside the window, and the end is not."}
      answer: 3
    say: >-
      The clicks are only 8 minutes apart, yet a boundary falls between them. The first window has ended, but for a
      **grace** period it still takes delayed clicks.
    light: [{store: tumbling, key: "ann@10:10–10:20"}, {code: '"tumbling"'}]
    expect-rows:
      tumbling: [{key: ann@10:00–10:10, value: 1}, {key: ann@10:10–10:20, value: 1}]
      hopping:
        - {key: ann@09:55–10:05, value: 1}
        - {key: ann@10:00–10:10, value: 1}
        - {key: ann@10:05–10:15, value: 1}
        - {key: ann@10:10–10:20, value: 1}
      sliding:
        - {key: ann@09:52–10:02, value: 1}
        - {key: ann@10:00–10:10, value: 2}
        - {key: ann@10:02:00.001–10:12:00.001, value: 1}
      session: [{key: ann@10:02, value: 1}, {key: ann@10:10, value: 1}]
  - panels: [{store: tumbling}, {store: sliding}]
    say: >-
      No tumbling window has both clicks. **Sliding** windows are placed by the clicks themselves: one ends at each
      click, with both edges inside. So two clicks within 10 minutes always share one.
    light: [{topic: clicks}, {store: sliding, key: "ann@10:00–10:10", note: both clicks}, {code: SlidingWindows}]
  - say: >-
      A count also changes when a click drops out. So there is one more window, which starts 1 ms after the first click
      and has only the second.
    light:
      - {topic: clicks, value: /tea}
      - {store: sliding, key: "ann@10:02:00.001–10:12:00.001", note: "only /tea: from 10:02:00.001"}
      - {code: SlidingWindows}
  - send: {topic: clicks, key: ann, value: /rice, at: 10:13}
    panels: [{store: hopping}]
    ask:
      question: >-
        **Hopping** windows are on a grid again, 10 minutes long, but a new one starts every 5. After ann's third click,
        what do all their counts add up to?
      choices:
        - {text: "3", why: "That holds for tumbling windows, which never overlap."}
        - {text: "5", why: "The new click lies in two windows, as the others do."}
        - {text: "6", why: "They overlap, so every click is counted in two."}
      answer: 3
    say: So never add up the counts of hopping windows.
    light:
      - {topic: clicks, value: /rice}
      - {store: hopping, key: "ann@10:05–10:15"}
      - {store: hopping, key: "ann@10:10–10:20"}
      - {code: advanceBy}
    expect-rows:
      hopping:
        - {key: ann@09:55–10:05, value: 1}
        - {key: ann@10:00–10:10, value: 1}
        - {key: ann@10:05–10:15, value: 2}
        - {key: ann@10:10–10:20, value: 2}
  - panels: [{store: session}]
    say: >-
      A **session** has no fixed size: it runs from its first click to its last, and a pause of over 5 minutes ends it.
      Ann paused for 8, so she has two.
    light:
      - {store: session, key: "ann@10:02", note: a single instant}
      - {store: session, key: "ann@10:10–10:13", note: two clicks}
      - {code: SessionWindows}
  - send: {topic: clicks, key: ann, value: /jam, at: 10:06}
    ask:
      question: A delayed click from 10:06 arrives, within grace. It is 4 minutes from each session. How many sessions now?
      choices:
        - {text: "1", why: "It is within the gap of both, so it joins them into one."}
        - {text: "2", why: It does not pick one of them. It closes the gap that kept them apart.}
        - {text: "3", why: A click within the gap of a stored session does not start a new one.}
      answer: 1
    say: >-
      The sessions merge: both old rows are deleted, and one with all four clicks replaces them.
    light: [{store: session, key: "ann@10:02–10:13"}, {code: SessionWindows}]
    expect-rows:
      tumbling: [{key: ann@10:00–10:10, value: 2}, {key: ann@10:10–10:20, value: 2}]
      session: [{key: ann@10:02–10:13, value: 4}]
  - panels: [{store: tumbling}, {store: hopping}, {store: sliding}, {store: session}]
    say: >-
      Tumbling suits reports, and hopping a moving total. Sliding answers "three clicks in *any* 10 minutes?", and a
      session "how long was the visit?".
try:
  do: Lower `gap` to 3 minutes, under the picture. Does the click at 10:06 still join the two sessions?
  until: [{store: session, key: ann, count: 3}]
  then: No. It is 4 minutes from each, so it is a session of its own.
rule: >-
  Tumbling and hopping windows sit on a fixed grid of timestamps. Sliding and session windows are placed by the records.
