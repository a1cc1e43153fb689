format: 1
title: Final results only
summary: Suppression holds a window's updates until it closes. Only newer records close it, never the wall clock.
topology: FinalCounts.java
params: {window: 5m, grace: 1m, finalOnly: true}
topics:
  clicks: {}
  totals: {value: long}
view: time
variants:
  - {name: Every update, params: {finalOnly: false}}
  - {name: No grace, params: {grace: 0s}}
intro: >-
  A windowed count can emit an update for every click. For a bill or an alert you want one final number, so `suppress`
  holds the updates until the window closes.
steps:
  - send: {topic: clicks, key: ann, value: /home, at: 10:01}
    say: Ann's count for 10:00 to 10:05 is 1, but it may yet grow. So `suppress` holds it back.
    expect: {totals: []}
  - send: {topic: clicks, key: ann, value: /tea, at: 10:03}
    say: The new count replaces the waiting one. Nobody downstream will ever see the 1.
    expect: {totals: []}
  - wait: 1h
    ask:
      question: The window ends at 10:05, with a minute of grace. An hour passes with no clicks. What comes out?
      choices:
        - {text: Ann's final count, why: The wall clock closes no window. Only the timestamps of records do.}
        - {text: Nothing, why: Stream time is still 10:03.}
      answer: 2
    say: >-
      Kafka cannot tell a quiet hour from records that are an hour delayed. It goes by **stream time**, the dashed line:
      the newest timestamp that it has seen.
    light: {store: counts, key: ann, note: still open}
    expect: {totals: []}
  - send: {topic: clicks, key: bob, value: /home, at: 10:05}
    say: >-
      The wall clock says 11:03, and here is a click of bob's stamped 10:05. By stream time, ann's window has only just
      ended: it is in **grace** until 10:06, and still takes clicks.
    expect: {totals: []}
  - send: {topic: clicks, key: ann, value: /jam, at: 10:04}
    say: >-
      A delayed click of ann's, stamped 10:04, is within grace and still counts. A result sent at 10:05 would have been
      wrong.
    expect: {totals: []}
    expect-rows: {counts: [{key: ann@10:00–10:05, value: 3}, {key: bob@10:05–10:10, value: 1}]}
  - send: {topic: clicks, key: bob, value: /tea, at: 10:06}
    ask:
      question: A click of *bob's* arrives, stamped 10:06. Ann sends nothing more. What comes out?
      choices:
        - {text: "Ann's count, 3", why: "A click of any key can close her window, as long as it reaches the count in the same task."}
        - {text: "Bob's count, 2", why: "His window runs until 10:10, and is still open."}
        - {text: Nothing until ann clicks, why: Stream time is not kept for each key.}
      answer: 1
    say: >-
      The count keeps one stream time for all its keys in a task. That has reached the end of ann's grace, so her window
      closes, and its one result goes out.
    light: {topic: totals, note: "final: sent at stream time 10:06"}
    expect: {totals: [{key: ann@10:00–10:05, value: 3}]}
  - send: {topic: clicks, key: ann, value: /rice, at: 10:02}
    ask:
      question: One more click of ann's turns up, from 10:02. What happens?
      choices:
        - {text: "A correction: 4", why: "Her window has closed, so the count takes no more clicks for it."}
        - {text: It counts in the next window, why: A record belongs to the window of its own timestamp.}
        - {text: It is dropped, why: Its window has closed.}
      answer: 3
    say: >-
      That is what makes the result final. More grace would catch more delayed clicks, and would delay every result by
      as much.
    expect: {totals: []}
    expect-dropped: [{key: ann, code: window-closed}]
try:
  do: >-
    Rescue ann's last click: raise `grace`, under the picture. What is the price?
  until: [{store: counts, key: ann, value: 4}]
  then: Her count is 4 now, but it has not come out yet. More grace means later results.
rule: A tumbling window closes when the count's stream time reaches its end plus grace. With no new records, the final result never comes.
