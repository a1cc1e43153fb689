format: 1
title: Choose the grace
summary: Wait long enough for one straggler, and not for the next.
topology: Turnstile.java
params: {size: 10s, grace: 0s}
topics:
  visits: {}
view: time
intro: Two visits belong to the first window, and arrive after its end. Step to the end, then try values for `grace`.
steps:
  - send: {topic: visits, key: shop, value: alice, at: 2s}
  - send: {topic: visits, key: shop, value: bob, at: 14s}
  - send: {topic: visits, key: shop, value: chen, at: 3s}
  - send: {topic: visits, key: shop, value: dana, at: 18s}
  - send: {topic: visits, key: shop, value: erin, at: 9s}
try: Move `grace`, and watch who is counted.
challenge:
  goal: Have chen's visit counted and erin's dropped, so that each window counts 2.
  may-change: [params]
  only-params: [grace]
  judge:
    rows: {counts: [{key: shop@0s–10s, value: 2}, {key: shop@10s–20s, value: 2}]}
  hints:
    - Grace counts from the end of the window, not from the record's own time.
    - Stream time is 14s when chen arrives, and 18s when erin does. The window is closed once it reaches 10s plus the grace.
  solution: >-
    Any grace above 4s and up to 8s. Chen is 11 seconds behind stream time and erin only 9, but what counts is how far
    stream time is past the window's end when each arrives.
