format: 1
title: Join both views
summary: One click, two views, and a window that may not grow.
topology: Attribution.java
params: {window: 10s}
topics:
  views: {}
  clicks: {}
  matches: {}
view: time
intro: An ad is shown twice and clicked once. Step to the end, then drag records along the time axis.
steps:
  - send: {topic: views, key: ad-1, value: top, at: 5s}
  - send: {topic: views, key: ad-1, value: side, at: 20s}
  - send: {topic: clicks, key: ad-1, value: click, at: 34s}
try: Drag a record along the time axis.
challenge:
  goal: Make the click join both views, without changing the window.
  may-change: [times]
  judge:
    joined:
      - {topic: clicks, key: ad-1, value: click}
      - {topic: views, key: ad-1, value: top}
      - {topic: views, key: ad-1, value: side}
  hints:
    - The window reaches 10 seconds to each side of the click.
    - A click need not be later than a view, and it may arrive after records with later timestamps.
  solution: >-
    Give the click any time from 10s to 15s. It then lies within 10 seconds of both views, edges included, and each pair
    gives a result.
