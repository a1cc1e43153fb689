format: 1
title: Beat the expiry
summary: Same key, three seconds apart, and still no match. Make the pair join.
topology: Conversions.java
params: {window: 10s}
topics:
  views: {}
  clicks: {}
  matches: {}
view: time
intro: The click on ad-1 is well inside its view's window. Step to the end to see it miss, then click a record to move it.
steps:
  - send: {topic: views, key: ad-1, value: seen, at: 5s}
  - send: {topic: views, key: ad-2, value: seen, at: 40s}
  - send: {topic: clicks, key: ad-1, value: click, at: 8s}
try: Click a record, then let it arrive earlier or later.
challenge:
  goal: Make the view and the click of ad-1 join, without changing the window or any time.
  may-change: [order]
  judge:
    joined: [{topic: views, key: ad-1, value: seen}, {topic: clicks, key: ad-1, value: click}]
  hints:
    - Is the view of ad-1 still in its store when the click looks for it?
    - A join's store forgets by the newest timestamp that it has seen, of any key.
  solution: >-
    Let the click arrive before the view of ad-2. That view moves the store's time to 40s, and with no grace the store
    then keeps only what is newer than 20s.
