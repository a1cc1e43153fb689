format: 1
title: My stream-stream join
summary: Two streams, matched where keys are equal and times are close.
topology: MyWindowJoin.java
params: {window: 10s}
topics:
  views: {}
  clicks: {}
  matches: {}
steps:
  - send: {topic: views, key: ad-1, value: seen, at: 0s}
  - send: {topic: clicks, key: ad-1, value: clicked, at: 4s}
  - send: {topic: clicks, key: ad-1, value: again, at: 15s}
